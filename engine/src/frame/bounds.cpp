#include "frame/bounds.hpp"

#include <array>
#include <glm/common.hpp>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "frame/bounds.cpp"
#include <hwy/foreach_target.h>

#include "frame/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace batchwork::HWY_NAMESPACE {
namespace {

RowMask rows_in_view(const Quads& quads, std::uint32_t block, const RowMask& rows, const Space& space) {
    const Floats d;
    const glm::vec4 clip = space.clip + glm::vec4{-1, -1, 1, 1} * space.snaps;
    RowMask seen;
    for (Bits lines = rows.lines(); lines != 0; lines &= lines - 1) {
        const std::uint32_t line = std::countr_zero(lines);
        for (std::uint32_t lane = 0; lane < line_rows; lane += hn::Lanes(d)) {
            const QuadLanes quad{quads, block * block_rows + line * line_rows + lane, space};
            const FloatLanes left = quad.left(), top = quad.top(), right = quad.right(), bottom = quad.bottom();
            const auto across = hn::And(right > hn::Set(d, clip.x), left < hn::Set(d, clip.z));
            const auto down = hn::And(bottom > hn::Set(d, clip.y), top < hn::Set(d, clip.w));
            const auto finite = hn::IsFinite(quad.x + quad.y + quad.ux + quad.uy + quad.vx + quad.vy);
            seen.add_line(line, bits_of(d, hn::And(hn::And(across, down), finite)) << lane);
        }
    }
    return seen & rows;
}

void pixel_boxes(const Frame& frame, std::span<const Piece> pieces, PixelBox* out) {
    std::array<PixelBox, line_rows> boxes{};
    for (const Piece& piece : pieces) {
        const Space& space = frame.spaces[piece.space];
        const glm::vec4 within = pixels_within(space, frame.size);
        for (Bits lines = piece.rows.lines(); lines != 0; lines &= lines - 1) {
            const std::uint32_t line = std::countr_zero(lines);
            for (std::uint32_t lane = 0; lane < line_rows; lane += hn::Lanes(Floats{})) {
                const PixelLanes box{{*piece.quads, piece.first_row() + line * line_rows + lane, space}, space, within};
                hn::StoreInterleaved2(box.left | hn::ShiftLeft<16>(box.top), box.right | hn::ShiftLeft<16>(box.bottom),
                                      Words{}, &boxes[lane].low);
            }
            for (Bits rows = piece.rows.line(line); rows != 0; rows &= rows - 1) {
                *out++ = boxes[std::countr_zero(rows)];
            }
        }
    }
}

}  // namespace
}  // namespace batchwork::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace batchwork {

HWY_EXPORT(rows_in_view);
HWY_EXPORT(pixel_boxes);

RowMask rows_in_view(const Quads& quads, std::uint32_t block, const RowMask& rows, const Space& space) {
    return HWY_DYNAMIC_DISPATCH(rows_in_view)(quads, block, rows, space);
}

void pixel_boxes(const Frame& frame, std::span<const Piece> pieces, std::vector<PixelBox>& out) {
    out.resize(quad_count(pieces));
    HWY_DYNAMIC_DISPATCH(pixel_boxes)(frame, pieces, out.data());
}

glm::vec4 pixels_within(const Space& space, glm::ivec2 size) {
    return glm::clamp(space.clip - glm::vec4{0, 0, 1, 1}, glm::vec4{0}, glm::vec4{size - 1, size - 1});
}

}  // namespace batchwork
#endif
