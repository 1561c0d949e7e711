#include "batch/occluder.hpp"

#include <algorithm>
#include <array>

#include "core/bounds.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "batch/occluder.cpp"
#include <hwy/foreach_target.h>

#include "core/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace batchwork::HWY_NAMESPACE {
namespace {

/// For each row of a line: the first cell and the one past the last, across and down.
struct CellRanges {
    std::array<std::uint32_t, line_rows> left, top, right, bottom;
};

/// Calls `visit(words, count, columns)` for each strip that a range meets, while it returns true.
template <class Visit>
HWY_INLINE bool all_strips(Occluder::Cells& cells, const CellRanges& range, std::uint32_t row, const Visit& visit) {
    for (std::uint32_t left = range.left[row]; left < range.right[row]; left = left / 64 * 64 + 64) {
        const std::uint32_t width = std::min(range.right[row] - left, 64 - left % 64);
        if (!visit(&cells.bits[left / 64 * cells.rows + range.top[row]], range.bottom[row] - range.top[row], ~0ULL >> (64 - width) << left % 64)) {
            return false;
        }
    }
    return true;
}

HWY_INLINE bool is_marked(const std::uint64_t* words, std::uint32_t count, std::uint64_t columns) {
    const hn::CappedTag<std::uint64_t, 8> d;
    auto missing = hn::Zero(d);
    for (std::uint32_t i = 0; i < count; i += hn::Lanes(d)) {
        missing = missing | hn::IfThenElseZero(hn::FirstN(d, count - i), hn::AndNot(hn::LoadU(d, words + i), hn::Set(d, columns)));
    }
    return hn::AllTrue(d, missing == hn::Zero(d));
}

HWY_INLINE bool mark(std::uint64_t* words, std::uint32_t count, std::uint64_t columns) {
    const hn::CappedTag<std::uint64_t, 8> d;
    for (std::uint32_t i = 0; i < count; i += hn::Lanes(d)) {
        hn::StoreU(hn::LoadU(d, words + i) | hn::IfThenElseZero(hn::FirstN(d, count - i), hn::Set(d, columns)), d, words + i);
    }
    return true;
}

/// Works out the cells that a line's quads touch and those that they fill, and returns the rows that fill any.
HWY_INLINE Bits measure(const Frame& frame, const Piece& piece, std::uint32_t first, bool hides, CellRanges& touched, CellRanges& filled) {
    const Floats d;
    const Words words;
    const Space& space = frame.spaces[piece.space];
    const glm::vec4 within = pixels_within(space, frame.size);
    const FloatLanes half = hn::Set(d, 0.5F);
    constexpr int shift = std::countr_zero(unsigned{Occluder::Cells::side});
    const auto one = hn::Set(words, 1);

    std::array<glm::vec4, line_rows> opaque{};
    for (std::uint32_t i = 0; hides && i < line_rows; ++i) {
        const Quads& quads = *piece.quads;
        const std::uint32_t shown = quads.look[first + i];
        if ((shown & ~look::key) == 0 && look::blend(shown) == Blend::normal && quads.color[first + i].a == 255 && quads.material_of(first + i) == 0 && quads.part_of(first + i).whole()) {
            opaque[i] = look::image(shown) == no_index ? glm::vec4{0, 0, 1, 1} : (*frame.opaque)[look::image(shown)];
        }
    }
    Bits fills = 0;
    for (std::uint32_t lane = 0; lane < line_rows; lane += hn::Lanes(d)) {
        const QuadLanes quad{*piece.quads, first + lane, space};
        const FloatLanes slack = quad.slack(space);
        const auto x0 = held_within(hn::Ceil(quad.left() - half - slack), within.x, within.z);
        const auto y0 = held_within(hn::Ceil(quad.top() - half - slack), within.y, within.w);
        const auto x1 = hn::Max(x0, held_within(quad.right() - half + slack, within.x, within.z));
        const auto y1 = hn::Max(y0, held_within(quad.bottom() - half + slack, within.y, within.w));
        hn::StoreU(hn::ShiftRight<shift>(x0), words, &touched.left[lane]);
        hn::StoreU(hn::ShiftRight<shift>(y0), words, &touched.top[lane]);
        hn::StoreU(hn::ShiftRight<shift>(x1) + one, words, &touched.right[lane]);
        hn::StoreU(hn::ShiftRight<shift>(y1) + one, words, &touched.bottom[lane]);

        FloatLanes u0, v0, u1, v1;
        hn::LoadInterleaved4(d, &opaque[lane].x, u0, v0, u1, v1);
        const FloatLanes xa = quad.x + quad.ux * u0, xb = quad.x + quad.ux * u1, ya = quad.y + quad.vy * v0, yb = quad.y + quad.vy * v1;
        // The last cell of a framebuffer of odd size is filled by its one pixel.
        const glm::vec2 end = glm::vec2{within.z, within.w} + 1.0F + glm::vec2{glm::equal(glm::ivec2{within.z, within.w} + 1, frame.size)};
        const auto left = hn::ShiftRight<shift>(held_within(hn::Ceil(hn::Min(xa, xb) - half + slack), within.x, end.x) + one);
        const auto top = hn::ShiftRight<shift>(held_within(hn::Ceil(hn::Min(ya, yb) - half + slack), within.y, end.y) + one);
        const auto right = hn::ShiftRight<shift>(held_within(hn::Max(xa, xb) + half - slack, within.x, end.x));
        const auto bottom = hn::ShiftRight<shift>(held_within(hn::Max(ya, yb) + half - slack, within.y, end.y));
        hn::StoreU(left, words, &filled.left[lane]);
        hn::StoreU(top, words, &filled.top[lane]);
        hn::StoreU(right, words, &filled.right[lane]);
        hn::StoreU(bottom, words, &filled.bottom[lane]);
        const auto upright = hn::And(quad.uy == hn::Zero(d), quad.vx == hn::Zero(d));
        fills |= (bits_of(d, hn::And(upright, hn::IsFinite(xa + xb + ya + yb))) & bits_of(words, hn::And(left < right, top < bottom))) << lane;
    }
    return fills;
}

RowMask unhidden_rows(const Frame& frame, const Piece& piece, bool hides, Occluder::Cells& cells) {
    RowMask kept = piece.rows;
    CellRanges touched;
    CellRanges filled;
    for (std::uint32_t line = block_lines; line-- > 0;) {
        Bits rows = piece.rows.line(line);
        const Bits fills = rows == 0 ? 0 : measure(frame, piece, piece.first_row() + line * line_rows, hides, touched, filled);
        while (rows != 0) {
            const std::uint32_t row = std::bit_width(rows) - 1;
            rows ^= 1U << row;
            if (cells.marked != 0 && all_strips(cells, touched, row, is_marked)) {
                kept.remove(line * line_rows + row);
            } else if ((fills >> row & 1) != 0) {
                all_strips(cells, filled, row, mark);
                cells.marked += (filled.right[row] - filled.left[row]) * (filled.bottom[row] - filled.top[row]);
            }
        }
    }
    return kept;
}

}  // namespace
}  // namespace batchwork::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace batchwork {

HWY_EXPORT(unhidden_rows);

void Occluder::drop_hidden(const Frame& frame, std::vector<Piece>& pieces) {
    constexpr std::uint32_t least_hiding_area = 20 * 20;
    constexpr std::size_t vector_overhang = 8;
    const auto hides = [&](const Piece& piece) {
        const Space& space = frame.spaces[piece.space];
        return piece.area >= least_hiding_area && (piece.blends & 1U << static_cast<unsigned>(Blend::normal)) != 0 && space.color.a == 1 && space.turned_clip == 0;
    };
    std::size_t painted = 0;
    for (const Piece& piece : pieces) {
        painted += std::size_t{piece.area} * piece.count;
    }
    if (painted <= area_of(frame.viewport.size) || std::ranges::none_of(pieces, hides)) {
        return;
    }
    const glm::ivec2 size = (frame.size + Cells::side - 1) / Cells::side;
    cells_.rows = size.y;
    cells_.bits.assign((size.x + 63) / 64 * size.y + vector_overhang, 0);
    cells_.marked = 0;
    for (auto piece = pieces.rbegin(); piece != pieces.rend(); ++piece) {
        if (hides(*piece) || 2 * cells_.marked * Cells::side * Cells::side > area_of(frame.viewport.size)) {
            piece->narrow_to(HWY_DYNAMIC_DISPATCH(unhidden_rows)(frame, *piece, hides(*piece), cells_));
        }
    }
    std::erase_if(pieces, [](const Piece& piece) { return piece.count == 0; });
}

}  // namespace batchwork
#endif
