#pragma once

#include <cstdint>
#include <functional>
#include <glm/vec2.hpp>
#include <span>
#include <vector>

namespace batchwork {

struct PackRules {
    int max_side = 2048;        ///< No page is wider or taller.
    bool rotate = true;         ///< Rectangles may lie on their side.
    bool power_of_two = false;  ///< Page sides are powers of two; `max_side` must then be one.
    bool thorough = false;      ///< Search for the smallest pages. Never changes which page a rectangle is on.
    double effort = 1;          ///< The share of a full search that a thorough one may take.
};

struct PackedRect {
    std::uint32_t page = 0;
    glm::ivec2 at{};
    bool turned = false;  ///< Takes up (height, width).
};

struct Packing {
    std::vector<glm::ivec2> pages;  ///< Each shrunk to what it holds.
    std::vector<PackedRect> rects;  ///< In the order of the sizes given.
};

/// Packs `sizes`, each side from 1 to `max_side`, on as few and as small pages as it finds. The same input gives the
/// same result. `progress` hears the fraction done, on the calling thread.
Packing pack_rects(std::span<const glm::ivec2> sizes, const PackRules& rules,
                   const std::function<void(double)>& progress = {});

/// True exactly when `pack_rects` would use at most one page, whatever the order of `sizes`, but sooner.
bool fits_one_page(std::span<const glm::ivec2> sizes, const PackRules& rules);

}  // namespace batchwork
