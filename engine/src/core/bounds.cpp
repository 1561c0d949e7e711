#include "core/bounds.hpp"

#include <array>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/bounds.cpp"
#include <hwy/foreach_target.h>

#include "core/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace batchwork::HWY_NAMESPACE {
namespace {

constexpr std::uint32_t rows_per_piece = 32;

/// Calls `use(x, y, half_width, half_height, slack)` with the bounds in the view of the quads from `row` on.
/// `slack` is how far the device's rounding may move their edges.
template <class Use>
HWY_INLINE void with_bounds(const Frame& frame, std::uint32_t row, const Use& use) {
    const Floats d;
    const Ints ints;
    const Quads& quads = *frame.quads;
    FloatLanes x, y, offset_x, offset_y, ux, uy, vx, vy;
    hn::LoadInterleaved2(d, &quads.position[row].x, x, y);
    hn::LoadInterleaved2(d, &quads.offset[row].x, offset_x, offset_y);
    hn::LoadInterleaved4(d, &quads.axes[row].x, ux, uy, vx, vy);

    constexpr int stride = sizeof(Space) / sizeof(float);
    const auto spaces = hn::BitCast(ints, hn::LoadU(Words{}, &quads.space[row]));
    const int first_space = hn::GetLane(spaces);
    const bool one_space = hn::AllTrue(ints, spaces == hn::Set(ints, first_space));
    const float* table = &frame.spaces.front().axes.x;
    const auto field = [&](int index) HWY_ATTR {
        return one_space ? hn::Set(d, table[first_space * stride + index])
                         : hn::GatherIndex(d, table + index, spaces * hn::Set(ints, stride));
    };
    const FloatLanes xx = field(0), xy = field(1), yx = field(2), yy = field(3), tx = field(4), ty = field(5);

    const FloatLanes half = hn::Set(d, 0.5F);
    x = (x + offset_x) + (ux + vx) * half;
    y = (y + offset_y) + (uy + vy) * half;
    const FloatLanes half_width = (hn::Abs(xx * ux + yx * uy) + hn::Abs(xx * vx + yx * vy)) * half;
    const FloatLanes half_height = (hn::Abs(xy * ux + yy * uy) + hn::Abs(xy * vx + yy * vy)) * half;
    // OpenGL promises four sub-pixel bits; far from the origin, single precision is the coarser of the two.
    const FloatLanes magnitude = hn::Abs(tx) + hn::Abs(ty) + half_width + half_height;
    const FloatLanes slack = hn::MulAdd(magnitude, hn::Set(d, 0x1p-21F), hn::Set(d, 1.0F / 16));
    use(xx * x + yx * y + tx, xy * x + yy * y + ty, half_width, half_height, slack);
}

std::size_t rows_in_view(const Frame& frame, std::uint32_t block, std::uint32_t* out) {
    const Floats d;
    const Words words;
    const FloatLanes middle_x = hn::Set(d, 0.5F * frame.size.x);
    const FloatLanes middle_y = hn::Set(d, 0.5F * frame.size.y);
    std::size_t count = 0;
    for (std::uint32_t row = block * block_rows; row < (block + 1) * block_rows; row += hn::Lanes(d)) {
        with_bounds(
            frame, row, [&](FloatLanes x, FloatLanes y, FloatLanes half_w, FloatLanes half_h, FloatLanes) HWY_ATTR {
                const auto meets =
                    hn::And(hn::Abs(x - middle_x) < half_w + middle_x, hn::Abs(y - middle_y) < half_h + middle_y);
                const auto kept = hn::And(hn::RebindMask(words, meets), is_drawn(*frame.quads, row));
                hn::StoreU(hn::Compress(hn::Iota(words, 0) + hn::Set(words, row), kept), words, out + count);
                count += hn::CountTrue(words, kept);
            });
    }
    return count;
}

std::size_t rows_drawn(const Quads& quads, std::uint32_t block, std::uint32_t* out) {
    const Words d;
    const auto lanes = hn::Iota(d, 0);
    std::size_t count = 0;
    for (std::uint32_t row = block * block_rows; row < (block + 1) * block_rows; row += hn::Lanes(d)) {
        const auto kept = is_drawn(quads, row);
        hn::StoreU(hn::Compress(lanes + hn::Set(d, row), kept), d, out + count);
        count += hn::CountTrue(d, kept);
    }
    return count;
}

void pixel_boxes(const Frame& frame, PixelBox* out) {
    const Floats d;
    const Words words;
    const FloatLanes half = hn::Set(d, 0.5F);
    const auto pixel = [&](FloatLanes value, int size) HWY_ATTR {
        const FloatLanes inside = hn::Min(hn::IfThenElseZero(value > hn::Zero(d), value), hn::Set(d, size - 1.0F));
        return hn::BitCast(words, hn::ConvertTo(Ints{}, inside));
    };
    std::array<PixelBox, rows_per_piece> piece{};
    std::uint32_t piece_start = UINT32_MAX;
    for (const std::uint32_t wanted : frame.rows) {
        if (wanted - wanted % rows_per_piece != piece_start) {
            piece_start = wanted - wanted % rows_per_piece;
            for (std::uint32_t lane = 0; lane < rows_per_piece; lane += hn::Lanes(d)) {
                with_bounds(frame, piece_start + lane,
                            [&](FloatLanes x, FloatLanes y, FloatLanes half_w, FloatLanes half_h, FloatLanes slack)
                                HWY_ATTR {
                                    // A quad touches the pixels whose centres it covers.
                                    const auto x0 = pixel(hn::Ceil(x - half - half_w - slack), frame.size.x);
                                    const auto y0 = pixel(hn::Ceil(y - half - half_h - slack), frame.size.y);
                                    const auto x1 = hn::Max(x0, pixel(x - half + half_w + slack, frame.size.x));
                                    const auto y1 = hn::Max(y0, pixel(y - half + half_h + slack, frame.size.y));
                                    hn::StoreInterleaved2(x0 | hn::ShiftLeft<16>(y0), x1 | hn::ShiftLeft<16>(y1), words,
                                                          &piece[lane].low);
                                });
            }
        }
        *out++ = piece[wanted % rows_per_piece];
    }
}

}  // namespace
}  // namespace batchwork::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace batchwork {

HWY_EXPORT(rows_in_view);
HWY_EXPORT(rows_drawn);
HWY_EXPORT(pixel_boxes);

std::size_t rows_in_view(const Frame& frame, std::uint32_t block, std::uint32_t* out) {
    return HWY_DYNAMIC_DISPATCH(rows_in_view)(frame, block, out);
}

std::size_t rows_drawn(const Quads& quads, std::uint32_t block, std::uint32_t* out) {
    return HWY_DYNAMIC_DISPATCH(rows_drawn)(quads, block, out);
}

void pixel_boxes(const Frame& frame, std::vector<PixelBox>& out) {
    out.resize(frame.rows.size());
    HWY_DYNAMIC_DISPATCH(pixel_boxes)(frame, out.data());
}

}  // namespace batchwork
#endif
