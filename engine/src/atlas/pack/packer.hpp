#pragma once

#include <cstdint>
#include <functional>
#include <glm/vec2.hpp>
#include <span>
#include <vector>

namespace batchwork {

struct PackRules {
    int max_side = 2048;        ///< No page is wider or taller.
    bool rotate = true;         ///< Rectangles may be rotated by 90 degrees.
    bool power_of_two = false;  ///< Page sides are powers of two; `max_side` must then be one.
    bool thorough = false;      ///< Search for the smallest pages. Never changes which page a rectangle is on.
    double effort = 1;          ///< The fraction of the full search budget that `thorough` may spend.
};

struct PackedRect {
    std::uint32_t page = 0;
    glm::ivec2 at{};
    bool rotated = false;  ///< If true, the rectangle is rotated and occupies (height, width).
};

struct Packing {
    std::vector<glm::ivec2> pages;  ///< The size of each page, shrunk to fit its contents.
    std::vector<PackedRect> rects;  ///< In the order of the sizes given.
};

/// Packs `sizes` onto as few and as small pages as it can find. Each side must be from 1 to `max_side`. The result is
/// deterministic. `progress` receives the fraction done, on the calling thread.
Packing pack_rects(std::span<const glm::ivec2> sizes, const PackRules& rules,
                   const std::function<void(double)>& progress = {});

/// Returns whether `pack_rects` would use at most one page. It is faster than packing, and the order of `sizes` does
/// not matter.
bool fits_one_page(std::span<const glm::ivec2> sizes, const PackRules& rules);

}  // namespace batchwork
