#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <glm/vec2.hpp>
#include <optional>
#include <vector>

namespace batchwork {

/// A position for a rectangle on a page.
struct Spot {
    glm::ivec2 at;
    bool rotated;  ///< If true, the rectangle is rotated and occupies (height, width).
};

/// The heuristic that chooses among the spots where a rectangle fits.
enum class Fit {
    best_short_side,  ///< Prefers the spot that leaves the thinnest sliver beside the rectangle.
    lowest,           ///< Prefers the spot where the rectangle ends at the smallest y.
};

/// The unoccupied part of a page, stored as the list of all its maximal rectangles (MaxRects).
class FreeSpace {
public:
    explicit FreeSpace(glm::ivec2 page_size);

    /// Marks a rectangle as occupied. It may overlap occupied space or the page's edge. Takes time linear in the number
    /// of free rectangles, which stays smallest when a page is occupied in order of y.
    void occupy(glm::ivec2 at, glm::ivec2 size);

    /// Returns a spot for `size` if there is one, without occupying it. The result does not depend on the order of
    /// earlier `occupy` calls.
    std::optional<Spot> find(glm::ivec2 size, bool rotate, Fit fit = Fit::best_short_side) const;

    /// Returns the best short side fit within the top left `extent` of the page, if there is one.
    std::optional<Spot> find_within(glm::ivec2 extent, glm::ivec2 size, bool rotate) const;

    /// Frees an occupied rectangle, and joins it to the free space beside it.
    void release(glm::ivec2 at, glm::ivec2 size);

    /// Promises that nothing with a side under `side` will be looked for, so that new slivers need not be kept.
    void ignore_thinner_than(int side) { thinnest_ = side; }

    /// Returns the number of free rectangles. The cost of `find` and `occupy` is proportional to it.
    std::size_t complexity() const { return free_.size(); }

private:
    struct Box {
        glm::ivec2 low;
        glm::ivec2 high;  ///< Exclusive.

        bool contains(const Box& other) const {
            return ((other.low.x - low.x) | (other.low.y - low.y) | (high.x - other.high.x) |
                    (high.y - other.high.y)) >= 0;
        }
        /// How far two boxes reach into one another. It is negative if they are apart and zero if they only touch, so
        /// one test replaces four unpredictable branches.
        int overlap(const Box& other) const {
            return std::min(std::min(high.x - other.low.x, other.high.x - low.x),
                            std::min(high.y - other.low.y, other.high.y - low.y));
        }
    };

    /// Scratch memory for one side of a newly occupied rectangle.
    struct Side {
        std::vector<Box> pieces;      ///< What is left on this side of the boxes that were cut.
        std::vector<Box> neighbours;  ///< Uncut boxes that end at this side: no others can contain a piece.
    };

    void keep_maximal(Side& side);
    /// Implements both searches. `far_corner(box)` returns where the usable part of a free box ends.
    std::optional<Spot> best_spot(glm::ivec2 size, bool rotate, Fit fit, const auto& far_corner) const;

    std::vector<Box> free_;
    std::array<Side, 4> sides_;
    int thinnest_ = 1;
};

}  // namespace batchwork
