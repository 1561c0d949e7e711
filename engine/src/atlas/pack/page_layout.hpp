#pragma once

#include <algorithm>
#include <cstdint>
#include <glm/common.hpp>
#include <span>
#include <vector>

#include "atlas/pack/free_space.hpp"
#include "base/rect.hpp"

namespace batchwork::packing {

/// Rectangle sizes, sorted by height and then by width, both descending. If rotation is allowed, each size is at least
/// as wide as it is tall.
using Sizes = std::span<const glm::ivec2>;

inline std::int64_t area(glm::ivec2 size) {
    return std::int64_t{size.x} * size.y;
}

inline int long_side(glm::ivec2 size) {
    return std::max(size.x, size.y);
}

inline int short_side(glm::ivec2 size) {
    return std::min(size.x, size.y);
}

inline int at_most(std::int64_t length, int limit) {
    return static_cast<int>(std::min<std::int64_t>(length, limit));
}

/// The totals of a set of rectangles, which give a lower bound on the size of their page.
struct RectTotals {
    std::int64_t area = 0;
    glm::ivec2 largest{};  ///< The greatest width and the greatest height.

    explicit RectTotals(std::span<const glm::ivec2> sizes) {
        for (const glm::ivec2 size : sizes) {
            area += packing::area(size);
            largest = glm::max(largest, size);
        }
    }
};

struct PlacedRect {
    std::uint32_t rect;  ///< Index into the sizes.
    Spot spot;
};

/// Rectangles laid out on one page.
struct PageLayout {
    glm::ivec2 size{};  ///< The extent of the placed rectangles.
    std::vector<PlacedRect> placements;

    void place(std::uint32_t rect, glm::ivec2 rect_size, Spot spot) {
        placements.push_back({rect, spot});
        size = glm::max(size, spot.at + rotated_if(spot.rotated, rect_size));
    }
};

}  // namespace batchwork::packing
