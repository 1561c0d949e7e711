#pragma once

#include <memory>
#include <span>
#include <vector>

#include "batchwork/images.hpp"
#include "frame/frame.hpp"
#include "scene/content/content.hpp"

namespace batchwork {

class SceneGraph;

/// Remembers a pass well enough to tell whether a later one draws the same, without holding its quads.
class PassSignature {
public:
    /// `offscreen` are the passes whose pictures it shows.
    void remember(const Pass& pass, const PassList& offscreen);
    void forget() { taken_at_ = 0; }
    /// It does not look at the pixels of images.
    bool matches(const Pass& pass, const PassList& offscreen) const;

private:
    std::vector<SpanIdentity> spans_;
    std::vector<GroupTransform> transforms_;
    PassList offscreen_;
    Version taken_at_ = 0;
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
    CachedPicture(const Images& images, ViewKey its_view, bool effect)
        : view{its_view}, is_effect{effect}, images_{images} {}
    CachedPicture(const CachedPicture&) = delete;
    CachedPicture& operator=(const CachedPicture&) = delete;
    ~CachedPicture() { drop(); }

    /// Takes a copy of the pass, whose size is the picture's. `offscreen` are the passes whose pictures it shows.
    /// It forgets both signatures.
    void set_pass(const SceneGraph& scene, const Pass& pass, const PassList& offscreen, std::string_view group_id);
    void drop();
    /// Forgets both signatures if the user has removed the picture's image, or reshaped one that it shows.
    void follow_images();

    /// Call this in each frame with the group's transform to pixels. Returns true if the picture would be resampled
    /// there although the group has reached whole pixels or come to rest.
    bool wants_sharpening(const Transform& to_pixels);

    /// Those that draw the picture, in order. There are none if it is empty.
    const PassList& passes() const { return passes_; }
    /// One quad that shows the picture.
    const QuadList& quad(const Style& style);

    const ViewKey view;
    const bool is_effect;
    PassSignature subtree_signature;  ///< Of the subtree, scaled by `scale` and moved by `offset`.
    PassSignature
        viewport_signature;  ///< Of what the viewport shows of it, for an effect that is too large to draw whole.
    glm::dvec2 scale{1};
    glm::dvec2 offset{};
    bool holds_whole_subtree = false;
    Version used_in = 0;  ///< The last frame that showed it.

private:
    Images images_;
    Image image_;
    PassList passes_;
    ChangeJournal::Cursor pass_set_at_ = 0;
    glm::dvec2 last_origin_{};
    int frames_at_rest_ = 0;
    QuadList quad_;
    std::optional<Style> quad_style_;
};

}  // namespace batchwork
