#pragma once

#include <batchwork/recording.hpp>
#include <batchwork/renderer.hpp>
#include <optional>

namespace batchwork::hud {

/// The frame that the HUD inspects: either the application's current frame or a recording that is held still.
class InspectedFrame {
public:
    /// Sets the frame to inspect. With `hold`, an earlier held frame is kept for as long as it is valid. Returns true
    /// if the new frame does not continue the previous one, so that results about that one no longer apply.
    bool set(Scene& scene, const View& view, bool hold);
    bool set(const Recording& frame, bool hold);
    /// Drops the frame and its references to images.
    void release();
    /// Makes the next frame replace the held one. Does nothing if no frame is held.
    void retake() { stale_ = held_; }

    /// Returns the scene, or null if the application supplied a recording.
    Scene* scene() const { return scene_; }
    const Images& images() const { return recording_ ? recording_->images() : scene_->images(); }
    const View& view() const { return recording_ ? recording_->view() : view_; }
    /// Returns a recording of the frame. It is made on demand, at most once per frame.
    const Recording& recording();

    const FrameStats& draw(Renderer& renderer, const Inspection& inspection) const;

private:
    bool can_keep_held(const Images& images, const View& view, bool hold) const;
    bool switch_to(const Images& images, bool hold);

    Scene* scene_ = nullptr;
    const void* images_ = nullptr;  ///< The identity of the images. It is never dereferenced.
    View view_;
    std::optional<Recording> recording_;
    bool held_ = false;
    bool stale_ = false;
};

}  // namespace batchwork::hud
