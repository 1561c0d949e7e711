#pragma once

#include <optional>
#include <vector>

#include "frame/frame.hpp"
#include "scene/graph/nodes.hpp"

namespace batchwork {

class SceneGraph;

/// A node with all that it inherits.
struct Placed {
    Transform world;
    glm::vec4 color{1};
    glm::vec4 clip{};  ///< As in `Space`.
    std::uint32_t turned_clip = 0;
    Scroll scroll{};
    bool hidden = false;

    Placed below(const Pose& pose) const {
        return {world * pose.transform, color * pose.color, clip, turned_clip, scroll, hidden || pose.hidden};
    }
};

/// From the world to the pixels that a frame is drawn on.
struct Lens {
    Transform camera;  ///< From around `center`.
    glm::dvec2 center{};
    glm::dvec2 home{};  ///< The default centre.
    double pixel_ratio = 1;
    glm::vec4 area{};  ///< Left, top, right and bottom.
    bool snaps = false;
    glm::ivec2 layers{INT_MIN, INT_MAX};

    /// Throws for a view that makes no sense.
    static Lens of(const View& view);
    /// For one of `outer`'s insets.
    static Lens of(const View& inset, const View& outer);

    Viewport viewport() const { return {{area.x, area.y}, {area.z - area.x, area.w - area.y}}; }
    bool shows(int layer) const { return layers.x <= layer && layer <= layers.y; }
    Transform to_view(const Placed& placed) const;
};

/// Where a scene's spaces are in one view.
class Spaces {
public:
    /// The records of turned clips will lie in their frame from the space `first_record` on.
    void place(const SceneGraph& scene, const Lens& lens, std::uint32_t first_record = 0);
    /// Places only `top` and the spaces below it, as if it were the world and had this colour.
    void place_apart(const SceneGraph& scene, const Lens& lens, std::uint32_t top, glm::vec4 color);

    const Placed& operator[](std::uint32_t space) const { return placed_[space]; }
    /// The records that `Placed::turned_clip` counts.
    const std::vector<Space>& turned_clips() const { return turned_clips_; }
    bool any_scrolls() const { return any_scrolls_; }

    /// A content in its row's space.
    Placed place_content(SceneGraph& scene, std::uint32_t space, std::uint32_t row) const;
    bool lets_through(std::uint32_t space, glm::dvec2 pixel) const;

private:
    void place_from(const SceneGraph& scene, const Lens& lens, std::uint32_t top, const Placed& first);
    void cut(Placed& placed, const Box& clip, const Lens& lens);

    std::vector<Placed> placed_;
    std::vector<Space> turned_clips_;
    std::uint32_t first_record_ = 0;
    bool any_scrolls_ = false;
};

}  // namespace batchwork
