#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/frame.hpp"

namespace batchwork {

/// The first and last pixel that a quad may touch, each as x | y << 16.
struct PixelBox {
    std::uint32_t low;
    std::uint32_t high;

    /// Bit 15 of each half survives the subtraction only where high >= low.
    static constexpr std::uint32_t guards = 0x80008000;

    bool overlaps(PixelBox other) const {
        return (((high | guards) - other.low) & ((other.high | guards) - low) & guards) == guards;
    }
};

/// Writes the rows of a block that are drawn and whose bounds meet the view. `out` has room for a whole block.
std::size_t rows_in_view(const Frame& frame, std::uint32_t block, std::uint32_t* out);

/// As `rows_in_view`, for a block that is known to be in view.
std::size_t rows_drawn(const Quads& quads, std::uint32_t block, std::uint32_t* out);

/// A box for each of the frame's rows. Quads whose boxes do not overlap share no pixel on any conforming device.
void pixel_boxes(const Frame& frame, std::vector<PixelBox>& out);

}  // namespace batchwork
