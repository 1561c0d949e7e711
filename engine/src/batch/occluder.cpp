#include "batch/occluder.hpp"

#include <algorithm>
#include <array>

#include "base/containers/bits.hpp"
#include "batch/occlusion_estimate.hpp"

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

/// For each quad of a packet: the first cell and the one past the last, across and down.
struct CellRanges {
    std::array<std::uint32_t, quads_per_packet> left, top, right, bottom;

    /// The bits of a strip that a quad's range covers, which must be some.
    HWY_INLINE std::uint64_t columns(std::uint32_t quad, std::uint32_t strip) const {
        const std::uint32_t start = strip * Cells::strip_step;
        return ~0ULL << (std::max(left[quad], start) - start) & ~0ULL >> (64 - std::min(right[quad] - start, 64U));
    }
};

HWY_INLINE bool is_marked(const Cells& cells, const CellRanges& range, std::uint32_t quad) {
    const Strip d;
    const std::uint32_t count = range.bottom[quad] - range.top[quad];
    for (std::uint32_t strip = range.left[quad] / Cells::strip_step;; strip += 64 / Cells::strip_step) {
        const std::uint64_t* words = &cells.bits[strip * cells.rows + range.top[quad]];
        const auto columns = hn::Set(d, range.columns(quad, strip));
        auto missing = hn::Zero(d);
        for (std::uint32_t i = 0; i < count; i += hn::Lanes(d)) {
            missing =
                missing | hn::IfThenElseZero(hn::FirstN(d, count - i), hn::AndNot(hn::LoadU(d, words + i), columns));
        }
        const bool marked = hn::AllTrue(d, missing == hn::Zero(d));
        if (strip * Cells::strip_step + 64 >= range.right[quad] || !marked) {
            return marked;
        }
    }
}

HWY_INLINE void mark(Cells& cells, const CellRanges& range, std::uint32_t quad) {
    const Strip d;
    const std::uint32_t count = range.bottom[quad] - range.top[quad];
    for (std::uint32_t strip = std::max(range.left[quad] / Cells::strip_step, 1U) - 1;
         strip * Cells::strip_step < range.right[quad]; ++strip) {
        std::uint64_t* words = &cells.bits[strip * cells.rows + range.top[quad]];
        const auto columns = hn::Set(d, range.columns(quad, strip));
        for (std::uint32_t i = 0; i < count; i += hn::Lanes(d)) {
            hn::StoreU(hn::LoadU(d, words + i) | hn::IfThenElseZero(hn::FirstN(d, count - i), columns), d, words + i);
        }
    }
}

/// One packet of a span.
struct PacketView {
    const Pass& pass;
    const QuadBlock& block;
    const GroupTransform& transform;
    glm::vec4 within;
    std::uint32_t first = 0;
};

HWY_INLINE void find_touched(const PacketView& packet, CellRanges& touched) {
    const Words d;
    for (std::uint32_t lane = 0; lane < quads_per_packet; lane += hn::Lanes(d)) {
        const PixelLanes box{{packet.block, packet.first + lane, packet.transform}, packet.transform, packet.within};
        hn::StoreU(hn::ShiftRight<cell_shift>(box.left), d, &touched.left[lane]);
        hn::StoreU(hn::ShiftRight<cell_shift>(box.top), d, &touched.top[lane]);
        hn::StoreU(hn::ShiftRight<cell_shift>(box.right) + hn::Set(d, 1), d, &touched.right[lane]);
        hn::StoreU(hn::ShiftRight<cell_shift>(box.bottom) + hn::Set(d, 1), d, &touched.bottom[lane]);
    }
}

/// Returns those of `quads` that fill any cell.
HWY_INLINE std::uint32_t find_filled(const PacketView& packet, std::uint32_t quads, CellRanges& filled) {
    const Floats d;
    const Words words;
    const FloatLanes half = hn::Set(d, 0.5F);
    const auto one = hn::Set(words, 1);
    const glm::vec4 within = packet.within;
    // The last cell of a framebuffer of odd size is filled by its one pixel.
    const glm::vec2 end = glm::vec2{within.z, within.w} + 1.0F +
                          glm::vec2{glm::equal(glm::ivec2{within.z, within.w} + 1, packet.pass.size)};
    std::array<glm::vec4, quads_per_packet> opaque{};
    for (std::uint32_t left = quads; left != 0; left &= left - 1) {
        opaque[std::countr_zero(left)] =
            opaque_part(packet.pass, packet.block.styles[packet.first + std::countr_zero(left)]);
    }
    std::uint32_t fills = 0;
    for (std::uint32_t lane = 0; lane < quads_per_packet; lane += hn::Lanes(d)) {
        const QuadLanes quad{packet.block, packet.first + lane, packet.transform};
        const FloatLanes slack = quad.slack(packet.transform);
        FloatLanes u0, v0, u1, v1;
        hn::LoadInterleaved4(d, &opaque[lane].x, u0, v0, u1, v1);
        const FloatLanes xa = quad.x + quad.ux * u0, xb = quad.x + quad.ux * u1, ya = quad.y + quad.vy * v0,
                         yb = quad.y + quad.vy * v1;
        const auto left =
            hn::ShiftRight<cell_shift>(clamped_floor(hn::Ceil(hn::Min(xa, xb) - half + slack), within.x, end.x) + one);
        const auto top =
            hn::ShiftRight<cell_shift>(clamped_floor(hn::Ceil(hn::Min(ya, yb) - half + slack), within.y, end.y) + one);
        const auto right = hn::ShiftRight<cell_shift>(clamped_floor(hn::Max(xa, xb) + half - slack, within.x, end.x));
        const auto bottom = hn::ShiftRight<cell_shift>(clamped_floor(hn::Max(ya, yb) + half - slack, within.y, end.y));
        hn::StoreU(left, words, &filled.left[lane]);
        hn::StoreU(top, words, &filled.top[lane]);
        hn::StoreU(right, words, &filled.right[lane]);
        hn::StoreU(bottom, words, &filled.bottom[lane]);
        const auto axis_aligned = hn::And(quad.uy == hn::Zero(d), quad.vx == hn::Zero(d));
        fills |= (bits_of(d, hn::And(axis_aligned, hn::IsFinite(xa + xb + ya + yb))) &
                  bits_of(words, hn::And(left < right, top < bottom)))
                 << lane;
    }
    return fills & quads;
}

/// Works through the span from front to back, and sets `shown` to its quads that are not hidden.
void find_shown(const Pass& pass, const QuadSpan& span, Cells& cells, QuadMask& shown) {
    const GroupTransform& transform = pass.transforms[span.transform];
    PacketView packet{pass, *span.block, transform, pixels_within(transform, pass.size)};
    CellRanges touched;
    CellRanges filled;
    for (std::uint32_t end = span.end(); end > span.first; end = packet.first) {
        packet.first = (end - 1) / quads_per_packet * quads_per_packet;
        find_touched(packet, touched);
        // In a crowd most are hidden already. Finding those first takes no branch that depends on the answer.
        std::uint32_t quads =
            bit_range(std::max<std::uint32_t>(span.first, packet.first) - packet.first, end - packet.first);
        for (std::uint32_t left = quads; left != 0; left &= left - 1) {
            const int quad = std::countr_zero(left);
            quads ^= static_cast<std::uint32_t>(is_marked(cells, touched, quad)) << quad;
        }
        const std::uint32_t fills = may_hide(transform) && quads != 0 ? find_filled(packet, quads, filled) : 0;
        for (std::uint32_t left = fills != 0 ? quads : 0; left != 0; left ^= std::bit_floor(left)) {
            const std::uint32_t quad = std::bit_width(left) - 1;
            const bool follows_a_mark = fills >> quad > 1;
            if (follows_a_mark && is_marked(cells, touched, quad)) {
                quads ^= 1U << quad;
            } else if ((fills >> quad & 1) != 0) {
                mark(cells, filled, quad);
            }
        }
        shown[packet.first / quads_per_packet] = static_cast<std::uint16_t>(quads);
    }
}

}  // namespace
}  // namespace batchwork::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace batchwork {

HWY_EXPORT(find_shown);

void Occluder::drop_hidden(const Pass& pass, std::vector<QuadSpan>& spans) {
    if (!worth_searching(pass, spans)) {
        return;
    }
    constexpr std::size_t vector_overhang = 8;
    const glm::ivec2 size = (pass.size + Cells::side - 1) / Cells::side;
    cells_.rows = size.y;
    cells_.bits.assign((size.x / Cells::strip_step + 1) * size.y + vector_overhang, 0);
    shown_.resize(spans.size());
    for (std::size_t span = spans.size(); span-- > 0;) {
        HWY_DYNAMIC_DISPATCH(find_shown)(pass, spans[span], cells_, shown_[span]);
    }
    kept_.clear();
    for (std::size_t span = 0; span < spans.size(); ++span) {
        append_runs(spans[span], shown_[span], kept_);
    }
    spans.assign(kept_.begin(), kept_.end());
}

}  // namespace batchwork
#endif
