#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <utility>

#include "base/rect.hpp"

namespace batchwork {

/// The position of an image in the atlas. Images that share a cell have equal placements.
struct Placement {
    std::uint32_t page = no_index;
    Rect cell;             ///< The image's rectangle, including its share of the gutters.
    glm::ivec2 at{};       ///< The top left of its trimmed pixels.
    bool rotated = false;  ///< If true, the image is rotated 90 degrees clockwise.

    bool operator==(const Placement&) const = default;
};

struct Page {
    /// How many images on a page are of each kind that decides how it is sampled.
    struct Counts {
        int linear = 0;
        int nearest = 0;
        int without_gutter = 0;
    };

    glm::ivec2 size{};       ///< Zero for a page that was emptied; the others keep their numbers.
    std::string page_group;  ///< Only images of one group share a page.
    bool own = false;        ///< If true, the page consists of one whole image.
    Counts counts{};

    bool in_use() const { return size.x != 0; }
};

/// Orders page numbers by `score(page)`, and equals by number, so that layouts are the same on every platform.
template <class Score>
void sort_highest_first(std::span<std::uint32_t> pages, const Score& score) {
    std::ranges::sort(pages, [&](std::uint32_t a, std::uint32_t b) {
        return std::pair{score(b), a} < std::pair{score(a), b};
    });
}

}  // namespace batchwork
