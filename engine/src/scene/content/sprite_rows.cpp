#include "scene/content/sprite_rows.hpp"

#include <numbers>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "scene/content/sprite_rows.cpp"
#include <hwy/foreach_target.h>

#include <hwy/contrib/math/math-inl.h>

#include "frame/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace batchwork::HWY_NAMESPACE {
namespace {

void shape_lines(SpriteRows& rows, std::uint32_t block, Bits lines, const SpriteRows::Shapes& shapes) {
    const Floats d;
    for (; lines != 0; lines &= lines - 1) {
        const std::uint32_t first = std::countr_zero(lines) * line_rows;
        for (std::uint32_t i = first; i < first + line_rows; i += hn::Lanes(d)) {
            const std::uint32_t row = block * block_rows + i;
            FloatLanes left, top, width, height, size_x, size_y, anchor_x, anchor_y, scale_x, scale_y;
            hn::LoadInterleaved4(d, &shapes.quad[i].x, left, top, width, height);
            hn::LoadInterleaved2(d, &shapes.size[i].x, size_x, size_y);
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
                angle =
                    hn::IfThenElse(hn::Abs(angle) < hn::Set(d, 30000), angle, wrapped);  // The range of Sin and Cos.
                cos = hn::IfThenElse(upright, cos, hn::Cos(d, angle));
                sin = hn::Sin(d, angle);
            }
            hn::StoreInterleaved2(cos * left - sin * top, sin * left + cos * top, d, &rows.offset[row].x);
            hn::StoreInterleaved4(cos * width, sin * width, hn::Neg(sin * height), cos * height, d, &rows.axes[row].x);
        }
    }
}

}  // namespace
}  // namespace batchwork::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace batchwork {

HWY_EXPORT(shape_lines);

void SpriteRows::shape_lines(std::uint32_t block, Bits which, const Shapes& shapes) {
    HWY_DYNAMIC_DISPATCH(shape_lines)(*this, block, which, shapes);
}

void SpriteRows::resize(std::size_t rows) {
    const std::size_t lines_before = lines.size();
    Quads::resize(rows);
    rotation.resize(size(), 0);
    scale.resize(size(), {1, 1});
    anchor.resize(size(), {0, 0});
    turned_lines.resize(blocks.size());
    for (std::vector<detail::Mark>* marks : {&moved, &reshaped}) {
        marks->resize(lines.size());
        marks->resize(blocks.size() * block_lines);
    }
    // Where lines were cut off, the last block needs a new summary.
    for (std::size_t line = std::min(lines_before, lines.size() - 1);
         line < lines.size() && lines_before != lines.size(); ++line) {
        reshaped[line] = detail::Mark::dirty;
    }
}

void SpriteRows::settle(ImageStore& images) {
    settle(
        images.tick(), [&, shapes = images.shapes().data()](std::uint32_t row) { return image_shape(row, shapes); },
        [](std::uint32_t) {});
}

void SpriteRows::close_block(std::uint32_t block, Bits moved_lines, Bits shaped_lines, Stamp now) {
    if (shaped_lines != 0) {
        summarise_shapes(*this, block);
    }
    summarise_positions(*this, block);
    blocks[block].changed = now;
    LineStamps* stamps = &lines[block * block_lines];
    for_each_bit(moved_lines, [&](std::uint32_t line) { stamps[line].moved = now; });
    for_each_bit(shaped_lines, [&](std::uint32_t line) { stamps[line].reshaped = now; });
}

}  // namespace batchwork
#endif
