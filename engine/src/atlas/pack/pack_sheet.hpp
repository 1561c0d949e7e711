#pragma once

#include <algorithm>
#include <cstdint>
#include <glm/common.hpp>
#include <span>
#include <vector>

#include "atlas/pack/free_space.hpp"
#include "base/rect.hpp"

namespace batchwork::packing {

/// Sizes in the packer's own order: tallest first, then widest; lying flat if they may be turned.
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

/// What bounds the pages that a set of rectangles can go on.
struct Totals {
    std::int64_t area = 0;
    glm::ivec2 largest{};  ///< The greatest width and the greatest height.

    explicit Totals(std::span<const glm::ivec2> sizes) {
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
struct Sheet {
    glm::ivec2 size{};  ///< The extent of what is placed.
    std::vector<PlacedRect> placements;

    void place(std::uint32_t rect, glm::ivec2 rect_size, Spot spot) {
        placements.push_back({rect, spot});
        size = glm::max(size, spot.at + turned_if(spot.turned, rect_size));
    }
};

}  // namespace batchwork::packing
