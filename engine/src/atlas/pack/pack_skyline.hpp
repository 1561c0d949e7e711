#pragma once

#include "atlas/pack/page_layout.hpp"

namespace batchwork::packing {

/// Fills pages by the skyline method: the lowest gap in the skyline takes the widest remaining rectangle that fits.
/// Each placement costs O(log(rectangles) + skyline steps), however many pages there are.
class SkylinePacker {
public:
    SkylinePacker(Sizes sizes, bool rotate);

    /// Places as many of the remaining rectangles as it can on one page. Later calls do not place them again.
    PageLayout fill(glm::ivec2 page);

    /// Makes every rectangle available again.
    void reset_remaining();

private:
    /// A run of equal sizes. Those from `next` to `end` have not been placed yet.
    struct SizeRun {
        std::uint32_t begin, next, end;
        std::array<std::uint32_t, 2> orientations;  ///< The unrotated and rotated orientation, which may be the same.
    };

    /// One orientation in which the rectangles of a run can be placed.
    struct Orientation {
        glm::ivec2 size;
        std::uint32_t size_run;
        bool rotated;
    };

    const Orientation* widest_within(glm::ivec2 room) const;
    std::uint32_t take(const Orientation& orientation);

    std::vector<SizeRun> size_runs_;
    std::vector<Orientation> orientations_;  ///< Widest first, then tallest.
    /// A binary tree over `orientations_`, rooted at index 1. Each node holds the least remaining height below it.
    std::vector<int> lowest_;
};

}  // namespace batchwork::packing
