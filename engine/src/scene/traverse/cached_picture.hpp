#pragma once

#include "batchwork/images.hpp"
#include "frame/recorded_frame.hpp"
#include "scene/content/content.hpp"

namespace batchwork {

class SceneGraph;

/// Remembers a frame well enough to tell whether another one draws the same.
class FrameMemory {
public:
    void remember(const Frame& frame);
    void forget() { stamp_ = 0; }
    /// It does not look at the pixels of images.
    bool matches(const Frame& frame) const;

private:
    std::vector<Piece> pieces_;
    std::vector<Space> spaces_;
    std::vector<Picture> pictures_;
    Stamp stamp_ = 0;
};

/// One of the views of a frame.
struct ViewKey {
    Viewport viewport;
    std::size_t inset = 0;  ///< Counted from 1; 0 for the frame's own view.

    bool operator==(const ViewKey&) const = default;
};

/// What a cached group shows in one view: an image of the scene's own, and the frame that fills it.
class CachedPicture {
public:
    CachedPicture(const Images& images, ViewKey its_view, bool is_effect)
        : view{its_view}, effect{is_effect}, images_{images} {}
    CachedPicture(const CachedPicture&) = delete;
    CachedPicture& operator=(const CachedPicture&) = delete;
    ~CachedPicture() { drop(); }

    /// Takes a copy of the frame, whose size is the picture's.
    void paint(SceneGraph& scene, const Frame& frame, std::string_view group_id);
    void drop();
    /// Whether its image was removed behind its back.
    bool lost() const { return picture_.source && !images_.contains(picture_.image); }

    /// Hears where the group is seen in each frame. True if the picture would be resampled there, and the group has
    /// reached whole pixels or come to rest.
    bool wants_sharpening(const Transform& seen);

    const Picture& picture() const { return picture_; }
    /// One quad that shows the picture.
    const Quads& quad(const Style& style);

    const ViewKey view;
    const bool effect;
    FrameMemory whole;   ///< The subtree in its own coordinates, moved by `offset`.
    FrameMemory window;  ///< What the viewport shows of it, for an effect that is too large to paint whole.
    glm::dvec2 offset{};
    bool painted_whole = false;
    Stamp used_in = 0;  ///< When the last frame that showed it began.

private:
    Images images_;
    Picture picture_;
    glm::dvec2 last_seen_{};
    int frames_at_rest_ = 0;
    Quads quad_;
    std::optional<Style> quad_style_;
};

}  // namespace batchwork
