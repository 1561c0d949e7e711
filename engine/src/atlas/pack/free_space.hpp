#pragma once

#include <array>
#include <cstddef>
#include <glm/vec2.hpp>
#include <optional>
#include <vector>

namespace batchwork {

struct Spot {
    glm::ivec2 at;
    bool turned;  ///< Takes up (height, width).
};

/// Which spot to prefer among those that fit.
enum class Fit {
    snug,    ///< Leaves the thinnest sliver beside it.
    lowest,  ///< Has the smallest far y.
};

/// The unoccupied part of a page, kept as the list of all its maximal rectangles.
class FreeSpace {
public:
    explicit FreeSpace(glm::ivec2 page_size);

    /// The rectangle may overlap occupied space or the page's edge. Linear in the number of free rectangles, which
    /// stays smallest when a page is occupied in order of y.
    void occupy(glm::ivec2 at, glm::ivec2 size);

    /// Finds a spot whenever there is one. Does not occupy it. The order of earlier `occupy` calls does not matter.
    std::optional<Spot> find(glm::ivec2 size, bool rotate, Fit fit = Fit::snug) const;

    /// The snuggest spot in the top left `extent` of the page.
    std::optional<Spot> find_within(glm::ivec2 extent, glm::ivec2 size, bool rotate) const;

    /// Frees a rectangle, without joining it to the free space beside it: `find` may then miss a spot that spans both.
    void release(glm::ivec2 at, glm::ivec2 size) { free_.push_back({at, at + size}); }

    /// Promises that nothing with a side under `side` will be looked for, so that new slivers need not be kept.
    void ignore_thinner_than(int side) { thinnest_ = side; }

    /// The number of free rectangles, which is what each call costs.
    std::size_t complexity() const { return free_.size(); }

private:
    struct Box {
        glm::ivec2 low;
        glm::ivec2 high;  ///< Exclusive.
    };

    /// Scratch for one side of a newly occupied rectangle.
    struct Side {
        std::vector<Box> pieces;      ///< What is left on this side of the boxes that were cut.
        std::vector<Box> neighbours;  ///< Uncut boxes that end at this side: no others can contain a piece.
    };

    void keep_maximal(Side& side);
    /// `far_corner(box)` is where the usable part of a box ends.
    std::optional<Spot> best_spot(glm::ivec2 size, bool rotate, Fit fit, const auto& far_corner) const;

    std::vector<Box> free_;
    std::array<Side, 4> sides_;
    int thinnest_ = 1;
};

}  // namespace batchwork
