#pragma once

#include "scene/tiles/chunks.hpp"
#include "scene/traverse/collector.hpp"

namespace batchwork {

/// How one view sees a layer.
struct TileSight {
    TileSight() = default;
    TileSight(const Collector& collector, const Placed& placed)
        : to_view{collector.setup.lens.to_view(placed)}, space{collector.local(placed).space} {
        const Transform back = to_view.inverse();
        const glm::dvec4 lens = collector.setup.lens.area;
        area.add(back, {placed.clip.x, placed.clip.y}, {placed.clip.z, placed.clip.w});
        center = back(glm::dvec2{lens.x + lens.z, lens.y + lens.w} / 2.0);
        scale = std::sqrt(std::abs(to_view.axes[0].x * to_view.axes[1].y - to_view.axes[0].y * to_view.axes[1].x));
    }

    /// False if the layer is flattened, or nowhere.
    bool sees() const { return std::isfinite(center.x + center.y) && !area.empty(); }

    /// The space of quads that are measured from `origin`, in steps of `unit`; `origin` is a whole number of those.
    ///
    /// Such spaces differ only in their whole shifts, so shared corners come out equal to the bit, and no number is
    /// large however far the view is from the layer's origin.
    Collector::Local local_at(glm::dvec2 origin, double unit = 1) const {
        const glm::dvec2 anchor = glm::floor(center / unit) * unit;
        Collector::Local local{space};
        local.space.axes *= static_cast<float>(unit);
        local.space.origin = to_view(anchor);
        local.space.shift = (origin - anchor) / unit;
        return local;
    }

    Transform to_view;
    Space space;
    Aabb area;  ///< In the layer, like `center`.
    glm::dvec2 center{};
    double scale = 1;  ///< Pixels of the view to one of the layer.
};

}  // namespace batchwork
