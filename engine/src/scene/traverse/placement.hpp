// Where a group lies in the world, and where that is in a view.
#pragma once

#include <climits>
#include <vector>

#include "base/transform.hpp"
#include "batchwork/scene.hpp"
#include "frame/group_transform.hpp"

namespace batchwork {

class TransformGroup;

/// A node's transform, colour, clip and scroll factor, with those of all its ancestors applied.
struct GroupPlacement {
    Transform world;
    glm::vec4 color{1};
    glm::vec4 clip{};                ///< As in `GroupTransform`.
    std::uint32_t rotated_clip = 0;  ///< Likewise.
    Scroll scroll{};
    /// The point of the world that a snapping view moves to a whole pixel: the origin of the nearest content, or of
    /// the nearest group with a clip or a scroll factor.
    glm::dvec2 snap_point{};

    GroupPlacement below(const Transform& local, glm::vec4 tint) const {
        return {world * local, color * tint, clip, rotated_clip, scroll, snap_point};
    }
};

/// From the world to the pixels of the framebuffer.
struct ViewTransform {
    Transform camera;  ///< It applies to points that are measured from `center`.
    glm::dvec2 center{};
    glm::dvec2 default_center{};
    double pixel_ratio = 1;
    glm::vec4 area{};  ///< The pixels that the view covers: left, top, right and bottom.
    bool snaps = false;
    glm::ivec2 layers{INT_MIN, INT_MAX};

    /// Throws for a view that makes no sense.
    static ViewTransform of(const View& view);
    /// For one of `outer`'s insets.
    static ViewTransform of(const View& inset, const View& outer);

    Viewport viewport() const { return {{area.x, area.y}, {area.z - area.x, area.w - area.y}}; }
    bool shows(int layer) const { return layers.x <= layer && layer <= layers.y; }
    /// From the coordinates of a placed node to pixels.
    Transform to_pixels(const GroupPlacement& placement) const;
};

/// Narrows a placement's clip to a box in its own coordinates. A rotated box adds a record to `rotated_clips`.
/// Returns whether any pixel is left.
bool apply_clip(GroupPlacement& placement, const Box& clip, const ViewTransform& view,
                std::vector<GroupTransform>& rotated_clips);

/// Applies a group's scroll factor and clip to its own placement. Returns whether any pixel is left.
bool apply_group_options(GroupPlacement& placement, const TransformGroup& group, const ViewTransform& view,
                         std::vector<GroupTransform>& rotated_clips);

}  // namespace batchwork
