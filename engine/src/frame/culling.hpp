// Which quads are in view, and which pixels they may touch.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "frame/frame.hpp"

namespace batchwork {

/// How much of a block lies within a clip.
enum class Coverage : std::uint8_t { none, some, most, all };

/// Judges by the block's summary alone. `none` and `all` leave a margin, so they never disagree with `append_visible`.
Coverage coverage_of(const QuadBlock& block, const GroupTransform& transform);

/// Tests each quad of the span against its clip, and appends the runs of those that meet it.
void append_visible(const QuadSpan& span, const GroupTransform& transform, std::vector<QuadSpan>& out);

/// A bit for each quad of a block, packet by packet.
using QuadMask = std::array<std::uint16_t, packets_per_block>;

/// Appends a span for each run of the span's quads that `mask` holds. Bits outside the span are ignored.
void append_runs(const QuadSpan& span, const QuadMask& mask, std::vector<QuadSpan>& out);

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

/// Gives a box for each quad of `spans`, in order. Quads whose boxes do not overlap share no pixel on any conforming
/// device.
void pixel_boxes(const Pass& pass, std::span<const QuadSpan> spans, std::vector<PixelBox>& out);
inline void pixel_boxes(const Pass& pass, std::vector<PixelBox>& out) {
    pixel_boxes(pass, pass.spans, out);
}

/// The first and last pixel that a transform's clip lets through, in a framebuffer of this size.
glm::vec4 pixels_within(const GroupTransform& transform, glm::ivec2 size);

}  // namespace batchwork
