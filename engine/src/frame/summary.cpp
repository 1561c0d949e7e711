#include "frame/summary.hpp"

#include <functional>
#include <limits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "frame/summary.cpp"
#include <hwy/foreach_target.h>

#include "frame/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace batchwork::HWY_NAMESPACE {
namespace {

/// The least and the most of some lanes. A value that is not finite poisons both.
struct Range {
    FloatLanes low, high, poison;

    HWY_INLINE Range()
        : low{hn::Set(Floats{}, std::numeric_limits<float>::max())}, high{hn::Neg(low)}, poison{hn::Zero(Floats{})} {}
    HWY_INLINE void widen(hn::Mask<Floats> drawn, FloatLanes value) {
        low = hn::IfThenElse(drawn, hn::Min(low, value), low);
        high = hn::IfThenElse(drawn, hn::Max(high, value), high);
        poison = poison | (value * hn::Zero(Floats{}));
    }
};

HWY_INLINE Extent extent_from(const Range& x, const Range& y) {
    const Floats d;
    const float taint = hn::AllFalse(d, hn::IsNaN(x.poison | y.poison)) ? 0 : std::numeric_limits<float>::quiet_NaN();
    return {glm::vec2{hn::GetLane(hn::MinOfLanes(d, x.low)), hn::GetLane(hn::MinOfLanes(d, y.low))} + taint,
            glm::vec2{hn::GetLane(hn::MaxOfLanes(d, x.high)), hn::GetLane(hn::MaxOfLanes(d, y.high))} + taint};
}

void summarise_positions(Quads& quads, std::uint32_t block) {
    const Floats d;
    Range x, y;
    const std::uint32_t end = std::min(quads.size(), (block + 1) * block_rows);
    for (std::uint32_t row = block * block_rows; row < end; row += hn::Lanes(d)) {
        const auto drawn = hn::RebindMask(d, has_none_of(quads, row, look::undrawn | look::unbounded));
        FloatLanes along_x, along_y;
        hn::LoadInterleaved2(d, &quads.position[row].x, along_x, along_y);
        x.widen(drawn, along_x);
        y.widen(drawn, along_y);
    }
    quads.blocks[block].positions = extent_from(x, y);
}

void summarise_looks(const Quads& quads, std::uint32_t first, std::uint32_t end, Block& block) {
    const Words d;
    block.drawn = block.contents = block.unbounded = {};
    block.blends = 0;
    const bool has_parts = !quads.part.empty() && !std::all_of(quads.part.begin() + first, quads.part.begin() + end,
                                                               std::mem_fn(&Part::whole));
    block.features = has_parts ? feature::parts : 0;
    const auto none = hn::Zero(d);
    auto blends = none, shapes = none, materials = none, shades = none;
    for (std::uint32_t row = first; row < end; row += hn::Lanes(d)) {
        const std::uint32_t line = (row - first) / line_rows;
        const Bits drawn = bits_of(d, has_none_of(quads, row, look::undrawn));
        const auto quad = has_none_of(quads, row, look::undrawn | look::content);
        block.drawn.add_line(line, drawn << row % line_rows);
        if (const Bits contents = drawn & ~bits_of(d, quad); contents != 0) {
            block.contents.add_line(line, contents << row % line_rows);
            block.unbounded.add_line(line, (contents & ~bits_of(d, has_none_of(quads, row, look::unbounded)))
                                               << row % line_rows);
        }
        const auto shown = hn::LoadU(d, &quads.look[row]);
        const auto solid = hn::VecFromMask(d, has_none_of(quads, row, look::key & ~(look::blend_count - 1)));
        blends = blends | hn::IfThenElseZero(quad, hn::Set(d, 1) << (shown & hn::Set(d, look::blend_count - 1)));
        shapes = shapes | hn::IfThenElseZero(quad, solid | (shown & hn::Set(d, look::triangle)));
        shades = shades | hn::IfThenElseZero(
                              quad, hn::Not(hn::LoadU(d, reinterpret_cast<const std::uint32_t*>(&quads.color[row]))));
        if (!quads.material.empty()) {
            materials = materials | hn::IfThenElseZero(quad, hn::LoadU(d, &quads.material[row]));
        }
    }
    for (std::uint32_t blend = 1; blend < 1 << look::blend_count; blend *= 2) {
        block.blends |= hn::AllTrue(d, (blends & hn::Set(d, blend)) == none) ? 0 : blend;
    }
    block.features |= hn::AllTrue(d, shapes == none) ? 0 : feature::shapes;
    block.features |= hn::AllTrue(d, materials == none) ? 0 : feature::materials;
    block.features |= hn::AllTrue(d, shades == none) ? 0 : feature::tints;
    block.count = static_cast<std::uint16_t>(block.drawn.count());
}

void summarise_shapes(Quads& quads, std::uint32_t index) {
    const Floats d;
    const FloatLanes half = hn::Set(d, 0.5F);
    Range x, y;
    FloatLanes reach_x = hn::Zero(d), reach_y = reach_x, area = reach_x;
    const std::uint32_t end = std::min(quads.size(), (index + 1) * block_rows);
    for (std::uint32_t row = index * block_rows; row < end; row += hn::Lanes(d)) {
        const auto drawn = hn::RebindMask(d, has_none_of(quads, row, look::undrawn | look::unbounded));
        FloatLanes offset_x, offset_y, ux, uy, vx, vy;
        hn::LoadInterleaved2(d, &quads.offset[row].x, offset_x, offset_y);
        hn::LoadInterleaved4(d, &quads.axes[row].x, ux, uy, vx, vy);
        x.widen(drawn, offset_x + (ux + vx) * half);
        y.widen(drawn, offset_y + (uy + vy) * half);
        reach_x = hn::Max(reach_x, hn::IfThenElseZero(drawn, hn::Abs(ux) + hn::Abs(vx)));
        reach_y = hn::Max(reach_y, hn::IfThenElseZero(drawn, hn::Abs(uy) + hn::Abs(vy)));
        area = area + hn::IfThenElseZero(drawn, hn::Abs(ux * vy - uy * vx));
    }
    Block& block = quads.blocks[index];
    summarise_looks(quads, index * block_rows, end, block);
    block.centers = extent_from(x, y);
    block.reach = glm::vec2{hn::GetLane(hn::MaxOfLanes(d, reach_x)), hn::GetLane(hn::MaxOfLanes(d, reach_y))} * 0.5F;
    block.area = hn::GetLane(hn::SumOfLanes(d, area)) / std::max<float>(block.count, 1);
}

}  // namespace
}  // namespace batchwork::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace batchwork {

HWY_EXPORT(summarise_shapes);
HWY_EXPORT(summarise_positions);

void summarise_shapes(Quads& quads, std::uint32_t block) {
    HWY_DYNAMIC_DISPATCH(summarise_shapes)(quads, block);
}

void summarise_positions(Quads& quads, std::uint32_t block) {
    HWY_DYNAMIC_DISPATCH(summarise_positions)(quads, block);
}

void summarise_all(Quads& quads, Stamp now) {
    for (std::uint32_t block = 0; block < quads.blocks.size(); ++block) {
        summarise_shapes(quads, block);
        summarise_positions(quads, block);
    }
    quads.stamp_all(now);
}

}  // namespace batchwork
#endif
