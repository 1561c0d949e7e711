#include "batch/occluder.hpp"

#include <algorithm>
#include <array>

#include "frame/bounds.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "batch/occluder.cpp"
#include <hwy/foreach_target.h>

#include "frame/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace batchwork::HWY_NAMESPACE {
namespace {

using Cells = Occluder::Cells;
using Strip = hn::CappedTag<std::uint64_t, 8>;

constexpr int cell_shift = std::countr_zero(unsigned{Cells::side});

/// For each row of a line: the first cell and the one past the last, across and down.
struct CellRanges {
    std::array<std::uint32_t, line_rows> left, top, right, bottom;

    /// The bits of a strip that a row's range covers, which must be some.
    HWY_INLINE std::uint64_t columns(std::uint32_t row, std::uint32_t strip) const {
        const std::uint32_t start = strip * Cells::strip_step;
        return ~0ULL << (std::max(left[row], start) - start) & ~0ULL >> (64 - std::min(right[row] - start, 64U));
    }
};

HWY_INLINE bool is_marked(const Cells& cells, const CellRanges& range, std::uint32_t row) {
    const Strip d;
    const std::uint32_t count = range.bottom[row] - range.top[row];
    for (std::uint32_t strip = range.left[row] / Cells::strip_step;; strip += 64 / Cells::strip_step) {
        const std::uint64_t* words = &cells.bits[strip * cells.rows + range.top[row]];
        const auto columns = hn::Set(d, range.columns(row, strip));
        auto missing = hn::Zero(d);
        for (std::uint32_t i = 0; i < count; i += hn::Lanes(d)) {
            missing =
                missing | hn::IfThenElseZero(hn::FirstN(d, count - i), hn::AndNot(hn::LoadU(d, words + i), columns));
        }
        const bool marked = hn::AllTrue(d, missing == hn::Zero(d));
        if (strip * Cells::strip_step + 64 >= range.right[row] || !marked) {
            return marked;
        }
    }
}

HWY_INLINE void mark(Cells& cells, const CellRanges& range, std::uint32_t row) {
    const Strip d;
    const std::uint32_t count = range.bottom[row] - range.top[row];
    for (std::uint32_t strip = std::max(range.left[row] / Cells::strip_step, 1U) - 1;
         strip * Cells::strip_step < range.right[row]; ++strip) {
        std::uint64_t* words = &cells.bits[strip * cells.rows + range.top[row]];
        const auto columns = hn::Set(d, range.columns(row, strip));
        for (std::uint32_t i = 0; i < count; i += hn::Lanes(d)) {
            hn::StoreU(hn::LoadU(d, words + i) | hn::IfThenElseZero(hn::FirstN(d, count - i), columns), d, words + i);
        }
    }
    cells.marked += (range.right[row] - range.left[row]) * count;
}

/// One line of a piece.
struct LineView {
    const Frame& frame;
    const Quads& quads;
    const Space& space;
    glm::vec4 within;
    std::uint32_t first = 0;
};

HWY_INLINE void find_touched(const LineView& line, CellRanges& touched) {
    const Words d;
    for (std::uint32_t lane = 0; lane < line_rows; lane += hn::Lanes(d)) {
        const PixelLanes box{{line.quads, line.first + lane, line.space}, line.space, line.within};
        hn::StoreU(hn::ShiftRight<cell_shift>(box.left), d, &touched.left[lane]);
        hn::StoreU(hn::ShiftRight<cell_shift>(box.top), d, &touched.top[lane]);
        hn::StoreU(hn::ShiftRight<cell_shift>(box.right) + hn::Set(d, 1), d, &touched.right[lane]);
        hn::StoreU(hn::ShiftRight<cell_shift>(box.bottom) + hn::Set(d, 1), d, &touched.bottom[lane]);
    }
}

HWY_INLINE glm::vec4 opaque_part(const LineView& line, std::uint32_t row) {
    const Quads& quads = line.quads;
    const std::uint32_t shown = quads.look[row];
    if ((shown & ~look::key) != 0 || look::blend(shown) != Blend::normal || quads.color[row].a != 255 ||
        quads.material_of(row) != 0 || (!quads.part.empty() && !quads.part[row].whole())) {
        return {};
    }
    return look::image(shown) == no_index ? glm::vec4{0, 0, 1, 1} : opaque_of(*line.frame.opaque, look::image(shown));
}

/// Returns those of `rows` that fill any cell.
HWY_INLINE Bits find_filled(const LineView& line, Bits rows, CellRanges& filled) {
    const Floats d;
    const Words words;
    const FloatLanes half = hn::Set(d, 0.5F);
    const auto one = hn::Set(words, 1);
    const glm::vec4 within = line.within;
    // The last cell of a framebuffer of odd size is filled by its one pixel.
    const glm::vec2 end = glm::vec2{within.z, within.w} + 1.0F +
                          glm::vec2{glm::equal(glm::ivec2{within.z, within.w} + 1, line.frame.size)};
    std::array<glm::vec4, line_rows> opaque{};
    for (Bits left = rows; left != 0; left &= left - 1) {
        opaque[std::countr_zero(left)] = opaque_part(line, line.first + std::countr_zero(left));
    }
    Bits fills = 0;
    for (std::uint32_t lane = 0; lane < line_rows; lane += hn::Lanes(d)) {
        const QuadLanes quad{line.quads, line.first + lane, line.space};
        const FloatLanes slack = quad.slack(line.space);
        FloatLanes u0, v0, u1, v1;
        hn::LoadInterleaved4(d, &opaque[lane].x, u0, v0, u1, v1);
        const FloatLanes xa = quad.x + quad.ux * u0, xb = quad.x + quad.ux * u1, ya = quad.y + quad.vy * v0,
                         yb = quad.y + quad.vy * v1;
        const auto left =
            hn::ShiftRight<cell_shift>(held_within(hn::Ceil(hn::Min(xa, xb) - half + slack), within.x, end.x) + one);
        const auto top =
            hn::ShiftRight<cell_shift>(held_within(hn::Ceil(hn::Min(ya, yb) - half + slack), within.y, end.y) + one);
        const auto right = hn::ShiftRight<cell_shift>(held_within(hn::Max(xa, xb) + half - slack, within.x, end.x));
        const auto bottom = hn::ShiftRight<cell_shift>(held_within(hn::Max(ya, yb) + half - slack, within.y, end.y));
        hn::StoreU(left, words, &filled.left[lane]);
        hn::StoreU(top, words, &filled.top[lane]);
        hn::StoreU(right, words, &filled.right[lane]);
        hn::StoreU(bottom, words, &filled.bottom[lane]);
        const auto upright = hn::And(quad.uy == hn::Zero(d), quad.vx == hn::Zero(d));
        fills |= (bits_of(d, hn::And(upright, hn::IsFinite(xa + xb + ya + yb))) &
                  bits_of(words, hn::And(left < right, top < bottom)))
                 << lane;
    }
    return fills & rows;
}

RowMask unhidden_rows(const Frame& frame, const Piece& piece, bool hides, Cells& cells) {
    LineView view{frame, *piece.quads, frame.spaces[piece.space], pixels_within(frame.spaces[piece.space], frame.size)};
    RowMask kept;
    CellRanges touched;
    CellRanges filled;
    for (Bits lines = piece.rows.lines(); lines != 0; lines ^= std::bit_floor(lines)) {
        const std::uint32_t line = std::bit_width(lines) - 1;
        view.first = piece.first_row() + line * line_rows;
        find_touched(view, touched);
        // In a crowd most are hidden already. Finding those first takes no branch that depends on the answer.
        Bits rows = piece.rows.line(line);
        for (Bits left = rows; left != 0; left &= left - 1) {
            rows ^= static_cast<Bits>(is_marked(cells, touched, std::countr_zero(left))) << std::countr_zero(left);
        }
        const Bits fills = hides && rows != 0 ? find_filled(view, rows, filled) : 0;
        for (Bits left = fills != 0 ? rows : 0; left != 0; left ^= std::bit_floor(left)) {
            const std::uint32_t row = std::bit_width(left) - 1;
            if (fills >> row > 1 && is_marked(cells, touched, row)) {
                rows ^= 1U << row;
            } else if ((fills >> row & 1) != 0) {
                mark(cells, filled, row);
            }
        }
        kept.add_line(line, rows);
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
        return piece.area >= least_hiding_area && (piece.blends & 1U << static_cast<unsigned>(Blend::normal)) != 0 &&
               space.color.a == 1 && space.turned_clip == 0;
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
    cells_.bits.assign((size.x / Cells::strip_step + 1) * size.y + vector_overhang, 0);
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
