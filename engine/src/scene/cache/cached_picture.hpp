#pragma once

#include <cstdint>
#include <list>
#include <memory>
#include <optional>

#include "batchwork/images.hpp"
#include "scene/cache/pass_signature.hpp"
#include "scene/content/content.hpp"

namespace batchwork {

class CachedPicture;
class SceneGraph;

/// Counts the frames in which a scene is rendered, limits how many of its pictures each one draws, and frees those
/// that go unseen. Recording a scene takes no frame, so a recording agrees with the frame that was last rendered.
class PictureSchedule {
public:
    /// Call this before each frame that is rendered.
    void begin_frame();
    std::uint64_t frame() const { return std::max<std::uint64_t>(frames_begun_, 1); }
    /// Whether this frame has time to draw another cached group into its picture. The first frame always has.
    bool has_time() const;

private:
    friend class CachedPicture;

    void free_unseen();

    std::uint64_t frames_begun_ = 0;
    std::size_t pictures_drawn_ = 0;         ///< In this frame.
    std::list<CachedPicture*> with_images_;  ///< The most recently shown first.
};

/// Decides when a cached group that keeps changing, or cannot be cached, is worth another look. Until then it is drawn
/// plainly, and costs nothing extra.
class CacheBackoff {
public:
    void note_drawn(std::uint64_t frame);
    /// The picture that was drawn is out of date.
    void note_outdated(std::uint64_t frame);
    /// Whether pictures have lately gone out of date too soon to pay for themselves.
    bool is_restless() const;

    /// Each wait is twice the last, up to `longest` frames. `slot` keeps groups from all being due at once.
    void wait(std::uint64_t frame, std::uint32_t longest, std::uint32_t slot);
    bool is_due(std::uint64_t frame) const { return frame >= due_in_; }
    bool was_drawn_in(std::uint64_t frame) const { return drawn_in_ == frame; }

private:
    std::uint64_t drawn_in_ = 0;
    std::uint64_t due_in_ = 0;
    std::uint32_t last_wait_ = 0;
    int short_lives_ = 0;
};

/// One of the views of a frame.
struct ViewKey {
    Viewport viewport;
    std::size_t inset = 0;  ///< Counted from 1; 0 for the frame's own view.

    bool operator==(const ViewKey&) const = default;
};

/// What a cached group shows in one view: an image of the scene's own, and the pass that draws it.
class CachedPicture {
public:
    CachedPicture(SceneGraph& scene, ViewKey its_view, bool effect)
        : view{its_view}, is_effect{effect}, scene_{scene} {}
    CachedPicture(const CachedPicture&) = delete;
    CachedPicture& operator=(const CachedPicture&) = delete;
    ~CachedPicture() { free_image(); }

    /// Takes a copy of the pass, whose size is the picture's. `offscreen` are the passes whose pictures it shows.
    void set_pass(const Pass& pass, const PassList& offscreen, std::string_view group_id);
    /// Drops the passes, and keeps the image for the next.
    void invalidate() { passes_.clear(); }
    void free_image();
    /// Whether the pass shows an image that has changed, in a way that calls for a new pass.
    bool shows_changed_image() const;

    /// Those that draw the picture, in order. There are none unless it is up to date.
    const PassList& passes() const { return passes_; }
    /// One quad that shows the picture. This counts as its being seen.
    const QuadList& show(const Style& style);

    const ViewKey view;
    const bool is_effect;
    Version used_in = 0;  ///< The last traversal that reached it.
    CacheBackoff backoff;

    // The subtree as it was last measured, in a space whose origin is `offset` pixels from the group's own.
    PassSignature subtree_signature;
    glm::dvec2 offset{};
    Aabb bounds;        ///< On whole pixels.
    bool fits = false;  ///< It is not too large for a picture, and needs no view.
    /// Of what the viewport shows of the subtree, for an effect that does not fit.
    PassSignature viewport_signature;

private:
    friend class PictureSchedule;

    SceneGraph& scene_;
    Image image_;
    glm::ivec2 size_{};
    std::shared_ptr<const void> lease_;  ///< As `Pass::target_lease`.
    std::list<CachedPicture*>::iterator in_schedule_;
    std::uint64_t shown_in_ = 0;
    PassList passes_;
    ChangeJournal::Cursor pass_set_at_ = 0;
    QuadList quad_;
    std::optional<Style> quad_style_;
};

}  // namespace batchwork
