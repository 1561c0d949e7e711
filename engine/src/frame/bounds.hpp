#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "frame/frame.hpp"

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

/// Those of a block's `rows` whose bounds meet the space's clip.
RowMask rows_in_view(const Quads& quads, std::uint32_t block, const RowMask& rows, const Space& space);

/// A box for each quad of `pieces`, in order. Quads whose boxes do not overlap share no pixel on any conforming device.
void pixel_boxes(const Frame& frame, std::span<const Piece> pieces, std::vector<PixelBox>& out);
inline void pixel_boxes(const Frame& frame, std::vector<PixelBox>& out) {
    pixel_boxes(frame, frame.pieces, out);
}

/// A space's clip as the first and last pixel of the framebuffer that it lets through.
glm::vec4 pixels_within(const Space& space, glm::ivec2 size);

}  // namespace batchwork
