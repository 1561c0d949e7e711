#pragma once

#include "atlas/pack/pack_sheet.hpp"

namespace batchwork::packing {

/// Fills pages from a stock of rectangles: the lowest gap in the skyline takes the widest one that fits it.
/// A placement costs the logarithm of the stock plus the steps in the skyline, however many pages there are.
class SkylinePacker {
public:
    SkylinePacker(Sizes sizes, bool rotate);

    /// Lays out as much of the stock as it can, and removes that from the stock.
    Sheet fill(glm::ivec2 page);

    /// Puts every rectangle back.
    void restock();

private:
    /// A run of equal sizes, of which `next` to `end` are in stock.
    struct Pile {
        std::uint32_t begin, next, end;
        std::array<std::uint32_t, 2> shapes;  ///< Unturned and turned; the same when there is only one.
    };

    /// One way round that a pile's rectangles can lie.
    struct Shape {
        glm::ivec2 size;
        std::uint32_t pile;
        bool turned;
    };

    const Shape* widest_within(glm::ivec2 room) const;
    std::uint32_t take(const Shape& shape);

    std::vector<Pile> piles_;
    std::vector<Shape> shapes_;  ///< Widest first, then tallest.
    std::vector<int> lowest_;    ///< A binary tree over `shapes_`, rooted at 1: the least height in stock below a node.
};

}  // namespace batchwork::packing
