#pragma once

#include "scene/tiles/chunks.hpp"
#include "scene/traverse/span_collector.hpp"

namespace batchwork {

/// How one view sees a layer.
struct TileView {
    TileView() = default;
    TileView(const SpanCollector& collector, const GroupPlacement& placement)
        : to_view{collector.setup.view.to_pixels(placement)}, transform{collector.transform_of(placement).value} {
        const Transform back = to_view.inverse();
        const glm::dvec4 pixels = collector.setup.view.area;
        area.add(back, {placement.clip.x, placement.clip.y}, {placement.clip.z, placement.clip.w});
        center = back(glm::dvec2{pixels.x + pixels.z, pixels.y + pixels.w} / 2.0);
        scale = std::sqrt(std::abs(to_view.axes[0].x * to_view.axes[1].y - to_view.axes[0].y * to_view.axes[1].x));
    }

    /// False if the layer is flattened, or nowhere.
    bool sees() const { return std::isfinite(center.x + center.y) && !area.empty(); }

    /// The transform of quads that are measured from `origin`, in steps of `unit`; `origin` is a whole number of those.
    ///
    /// Such transforms differ only in their whole shifts, so shared corners come out equal to the bit, and no number is
    /// large however far the view is from the layer's origin.
    SpanCollector::LazyTransform transform_at(glm::dvec2 origin, double unit = 1) const {
        const glm::dvec2 anchor = glm::floor(center / unit) * unit;
        GroupTransform shifted = transform;
        shifted.axes *= static_cast<float>(unit);
        shifted.origin = to_view(anchor);
        shifted.shift = (origin - anchor) / unit;
        return {shifted};
    }

    Transform to_view;
    GroupTransform transform;
    Aabb area;  ///< In the layer, like `center`.
    glm::dvec2 center{};
    double scale = 1;  ///< Pixels of the view to one of the layer.
};

}  // namespace batchwork
