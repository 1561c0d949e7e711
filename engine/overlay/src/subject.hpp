#pragma once

#include <batchwork/recording.hpp>
#include <batchwork/renderer.hpp>
#include <optional>

namespace batchwork::hud {

/// The frame that the HUD is looking at: the application's, or one that it holds still.
class Subject {
public:
    /// Each returns whether the frame is unrelated to the last one, so that nothing known about that one applies.
    bool look_at(Scene& scene, const View& view, bool hold);
    bool look_at(const Recording& frame, bool hold);
    /// Lets go of the frame, and so of its images.
    void release();
    /// The next frame takes the place of the one that is held, if one is.
    void retake() { stale_ = held_; }

    /// Null if the application gave a recording.
    Scene* scene() const { return scene_; }
    const Images& images() const { return recording_ ? recording_->images() : scene_->images(); }
    const View& view() const { return recording_ ? recording_->view() : view_; }
    /// Made at most once a frame, and only if asked for.
    const Recording& recording();

    const FrameStats& draw(Renderer& renderer, const Inspection& inspection) const;

private:
    bool keeps(const Images& images, const View& view, bool hold) const;
    bool turn_to(const Images& images, bool hold);

    Scene* scene_ = nullptr;
    const void* images_ = nullptr;  ///< Only compared.
    View view_;
    std::optional<Recording> recording_;
    bool held_ = false;
    bool stale_ = false;
};

}  // namespace batchwork::hud
