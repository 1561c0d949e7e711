#include "scene/graph/children/spatial_grid.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

namespace batchwork {

void SpatialGrid::clear() {
    ids_.clear();
    oversize_.clear();
}

void SpatialGrid::build(std::span<const Circle> circles) {
    constexpr float circles_per_cell = 8;
    constexpr float oversize_ratio = 8;  // To the mean radius.
    clear();
    const auto is_finite = [](const Circle& it) { return std::isfinite(it.center.x + it.center.y + it.radius); };
    glm::vec2 low{std::numeric_limits<float>::max()};
    glm::vec2 high = -low;
    double radii = 0;
    for (const Circle& circle : circles) {
        if (is_finite(circle)) {
            low = glm::min(low, circle.center);
            high = glm::max(high, circle.center);
            radii += circle.radius;
        }
    }
    const auto radius_limit = static_cast<float>(oversize_ratio * radii / circles.size());
    const auto fits = [&](const Circle& it) { return is_finite(it) && it.radius <= radius_limit; };

    const glm::dvec2 size = glm::max(glm::dvec2{high} - glm::dvec2{low}, 1.0);
    const double cell_count = std::max(circles.size() / circles_per_cell, 1.0F);
    cells_ = glm::clamp(size / std::sqrt(size.x * size.y / cell_count), 1.0, cell_count);
    origin_ = low;
    cells_per_unit_ = glm::dvec2{cells_} / size;
    const auto index_of = [&](const Circle& circle) {
        const glm::ivec2 cell = cell_of(circle.center);
        return cell.y * cells_.x + cell.x;
    };

    // A counting sort. Each entry is first the end of its cell, and falls to the start as the cell is filled.
    starts_.assign(cells_.x * cells_.y + 1, 0);
    greatest_radius_ = 0;
    for (const Circle& circle : circles) {
        if (fits(circle)) {
            starts_[index_of(circle)] += 1;
            greatest_radius_ = std::max(greatest_radius_, circle.radius);
        } else {
            oversize_.push_back(circle.id);
        }
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    ids_.resize(starts_.back());
    for (const Circle& circle : circles) {
        if (fits(circle)) {
            ids_[--starts_[index_of(circle)]] = circle.id;
        }
    }
}

}  // namespace batchwork
