#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <glm/common.hpp>
#include <glm/ext/vector_common.hpp>
#include <glm/vec2.hpp>

namespace batchwork {

/// An axis-aligned rectangle to cull against.
struct CullRect {
    glm::vec2 low;
    glm::vec2 high;

    /// False only if nothing within `radius` of the point lies in the rectangle. NaN gives true.
    bool may_meet(glm::vec2 point, float radius) const {
        const glm::vec2 outside = glm::max(low - point, point - high);
        return !(std::max(outside.x, outside.y) > radius);
    }
};

/// Finds, among many circles that do not move, those near a rectangle.
class SpatialGrid {
public:
    struct Circle {
        glm::vec2 center;
        float radius;
        std::uint32_t id;
    };

    /// O(circles).
    void build(std::span<const Circle> circles);
    void clear();

    /// Calls `visit` with the id of every circle that meets the rectangle, and of some that are near it.
    template <class Visit>
    void query(const CullRect& rect, const Visit& visit) const {
        for (const std::uint32_t id : oversize_) {
            visit(id);
        }
        if (ids_.empty()) {
            return;
        }
        const glm::ivec2 first = cell_of(rect.low - greatest_radius_);
        const glm::ivec2 last = cell_of(rect.high + greatest_radius_);
        for (int row = first.y; row <= last.y; ++row) {
            const std::uint32_t end = starts_[row * cells_.x + last.x + 1];
            for (std::uint32_t i = starts_[row * cells_.x + first.x]; i < end; ++i) {
                visit(ids_[i]);
            }
        }
    }

private:
    glm::ivec2 cell_of(glm::vec2 point) const {
        // Unlike a clamp, these two turn NaN into a number.
        return glm::fmin(glm::fmax((point - origin_) * cells_per_unit_, 0.0F), glm::vec2{cells_ - 1});
    }

    glm::vec2 origin_{};
    glm::vec2 cells_per_unit_{};
    glm::ivec2 cells_{};
    float greatest_radius_ = 0;
    std::vector<std::uint32_t> starts_;    ///< By cell, row by row: where its circles begin in `ids_`.
    std::vector<std::uint32_t> ids_;       ///< Each circle is listed in the cell of its centre.
    std::vector<std::uint32_t> oversize_;  ///< Circles that are too large for that, or not finite.
};

}  // namespace batchwork
