#include "scene/block.hpp"

#include <array>
#include <limits>
#include <numbers>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "scene/block.cpp"
#include <hwy/foreach_target.h>

#include "core/lanes-inl.hpp"

#include <hwy/contrib/math/math-inl.h>

HWY_BEFORE_NAMESPACE();
namespace batchwork::HWY_NAMESPACE {
namespace {

constexpr float huge = std::numeric_limits<float>::max();

/// Widens `low` and `high` to the drawn lanes of `value`. A value that is not finite leaves NaN in `poison`.
HWY_INLINE void widen(hn::Mask<Floats> drawn, FloatLanes value, FloatLanes& low, FloatLanes& high, FloatLanes& poison) {
    low = hn::IfThenElse(drawn, hn::Min(low, value), low);
    high = hn::IfThenElse(drawn, hn::Max(high, value), high);
    poison = poison | (value * hn::Zero(Floats{}));
}

HWY_INLINE Extent extent_of(FloatLanes low_x, FloatLanes low_y, FloatLanes high_x, FloatLanes high_y,
                            FloatLanes poison) {
    const Floats d;
    const float taint = hn::GetLane(hn::SumOfLanes(d, poison));
    return {glm::vec2{hn::GetLane(hn::MinOfLanes(d, low_x)), hn::GetLane(hn::MinOfLanes(d, low_y))} + taint,
            glm::vec2{hn::GetLane(hn::MaxOfLanes(d, high_x)), hn::GetLane(hn::MaxOfLanes(d, high_y))} + taint};
}

Extent positions_of_block(const Quads& quads, std::uint32_t index) {
    const Floats d;
    FloatLanes low_x = hn::Set(d, huge), low_y = low_x, high_x = hn::Neg(low_x), high_y = high_x, poison = hn::Zero(d);
    for (std::uint32_t row = index * block_rows; row < (index + 1) * block_rows; row += hn::Lanes(d)) {
        const auto drawn = hn::RebindMask(d, is_drawn(quads, row));
        FloatLanes x, y;
        hn::LoadInterleaved2(d, &quads.position[row].x, x, y);
        widen(drawn, x, low_x, high_x, poison);
        widen(drawn, y, low_y, high_y, poison);
    }
    return extent_of(low_x, low_y, high_x, high_y, poison);
}

void summarise_keys(const Quads& quads, std::uint32_t first, Block& block) {
    const Words d;
    auto least_space = hn::Set(d, no_index);
    auto most_space = hn::Zero(d);
    std::array<bool, look::blend_count> seen{};
    for (std::uint32_t row = first; row < first + block_rows; row += hn::Lanes(d)) {
        const auto drawn = is_drawn(quads, row);
        const auto space = hn::LoadU(d, &quads.space[row]);
        least_space = hn::IfThenElse(drawn, hn::Min(least_space, space), least_space);
        most_space = hn::IfThenElse(drawn, hn::Max(most_space, space), most_space);
        const auto key = hn::LoadU(d, &quads.look[row]) & hn::Set(d, look::undrawn | (look::blend_count - 1));
        for (std::uint32_t blend = 0; blend < look::blend_count; ++blend) {
            seen[blend] |= !hn::AllFalse(d, key == hn::Set(d, blend));
        }
    }
    const std::uint32_t space = hn::GetLane(hn::MinOfLanes(d, least_space));
    block.space = space == hn::GetLane(hn::MaxOfLanes(d, most_space)) ? space : no_index;
    block.blends = 0;
    for (std::uint32_t blend = 0; blend < look::blend_count; ++blend) {
        block.blends |= static_cast<std::uint32_t>(seen[blend]) << blend;
    }
}

void reshape_block(NodeRows& rows, std::span<const ImageShape> shapes, std::uint32_t index, Block& block) {
    const Floats d;
    const std::uint32_t first = index * block_rows;
    // Whole shapes are copied here row by row, which is quicker than gathering each of their fields.
    std::array<glm::vec4, block_rows> quads;
    std::array<glm::vec2, block_rows> sizes;
    for (std::uint32_t i = 0; i < block_rows; ++i) {
        const ImageShape& shape = shapes[look::image(rows.look[first + i])];
        quads[i] = shape.quad;
        sizes[i] = shape.size;
    }

    const FloatLanes half = hn::Set(d, 0.5F);
    FloatLanes low_x = hn::Set(d, huge), low_y = low_x, high_x = hn::Neg(low_x), high_y = high_x, poison = hn::Zero(d);
    FloatLanes reach_x = hn::Zero(d), reach_y = reach_x;
    for (std::uint32_t i = 0; i < block_rows; i += hn::Lanes(d)) {
        const std::uint32_t row = first + i;
        FloatLanes left, top, width, height, size_x, size_y, anchor_x, anchor_y, scale_x, scale_y;
        hn::LoadInterleaved4(d, &quads[i].x, left, top, width, height);
        hn::LoadInterleaved2(d, &sizes[i].x, size_x, size_y);
        hn::LoadInterleaved2(d, &rows.anchor[row].x, anchor_x, anchor_y);
        hn::LoadInterleaved2(d, &rows.scale[row].x, scale_x, scale_y);
        left = (left - anchor_x * size_x) * scale_x;
        top = (top - anchor_y * size_y) * scale_y;
        width = width * scale_x;
        height = height * scale_y;

        FloatLanes angle = hn::LoadU(d, &rows.rotation[row]);
        FloatLanes cos = hn::Set(d, 1);
        FloatLanes sin = hn::Zero(d);
        if (const auto upright = angle == sin; !hn::AllTrue(d, upright)) {
            const FloatLanes turn = hn::Set(d, 2 * std::numbers::pi_v<float>);
            const FloatLanes wrapped = hn::NegMulAdd(hn::Round(angle / turn), turn, angle);
            angle = hn::IfThenElse(hn::Abs(angle) < hn::Set(d, 30000), angle, wrapped);  // The range of Sin and Cos.
            cos = hn::IfThenElse(upright, cos, hn::Cos(d, angle));
            sin = hn::Sin(d, angle);
        }
        const FloatLanes offset_x = cos * left - sin * top, offset_y = sin * left + cos * top;
        const FloatLanes ux = cos * width, uy = sin * width, vx = hn::Neg(sin * height), vy = cos * height;
        hn::StoreInterleaved2(offset_x, offset_y, d, &rows.offset[row].x);
        hn::StoreInterleaved4(ux, uy, vx, vy, d, &rows.axes[row].x);

        const auto drawn = hn::RebindMask(d, is_drawn(rows, row));
        widen(drawn, offset_x + (ux + vx) * half, low_x, high_x, poison);
        widen(drawn, offset_y + (uy + vy) * half, low_y, high_y, poison);
        reach_x = hn::Max(reach_x, hn::IfThenElseZero(drawn, hn::Abs(ux) + hn::Abs(vx)));
        reach_y = hn::Max(reach_y, hn::IfThenElseZero(drawn, hn::Abs(uy) + hn::Abs(vy)));
    }
    block.centers = extent_of(low_x, low_y, high_x, high_y, poison);
    block.reach = glm::vec2{hn::GetLane(hn::MaxOfLanes(d, reach_x)), hn::GetLane(hn::MaxOfLanes(d, reach_y))} * 0.5F;
    summarise_keys(rows, first, block);
}

}  // namespace
}  // namespace batchwork::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace batchwork {

HWY_EXPORT(reshape_block);
HWY_EXPORT(positions_of_block);

void reshape_block(NodeRows& rows, std::span<const ImageShape> shapes, std::uint32_t index, Block& block) {
    HWY_DYNAMIC_DISPATCH(reshape_block)(rows, shapes, index, block);
}

Extent positions_of_block(const Quads& quads, std::uint32_t index) {
    return HWY_DYNAMIC_DISPATCH(positions_of_block)(quads, index);
}

}  // namespace batchwork
#endif
