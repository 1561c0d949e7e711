// What the vector kernels share. Highway includes this once for each target, hence the toggle for a guard.
#if defined(BATCHWORK_CORE_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef BATCHWORK_CORE_LANES_INL
#undef BATCHWORK_CORE_LANES_INL
#else
#define BATCHWORK_CORE_LANES_INL
#endif

#include <hwy/highway.h>

#include "frame/frame.hpp"

HWY_BEFORE_NAMESPACE();
namespace batchwork::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::CappedTag<float, line_rows>;
using Ints = hn::RebindToSigned<Floats>;
using Words = hn::RebindToUnsigned<Floats>;
using FloatLanes = hn::Vec<Floats>;

template <class Tag>
HWY_INLINE Bits bits_of(Tag d, hn::Mask<Tag> mask) {
    std::uint8_t bytes[8]{};
    hn::StoreMaskBits(d, mask, bytes);
    return bytes[0] | bytes[1] << 8;
}

HWY_INLINE auto has_none_of(const Quads& quads, std::uint32_t row, std::uint32_t flags) {
    const Words d;
    return (hn::LoadU(d, &quads.look[row]) & hn::Set(d, flags)) == hn::Zero(d);
}

/// The whole number at or below `value`, held within `low` and `high`, which are not negative. NaN gives `low`.
HWY_INLINE hn::Vec<Words> held_within(FloatLanes value, float low, float high) {
    const Floats d;
    const FloatLanes inside =
        hn::Min(hn::IfThenElse(value > hn::Set(d, low), value, hn::Set(d, low)), hn::Set(d, high));
    return hn::BitCast(Words{}, hn::ConvertTo(Ints{}, inside));
}

/// A vector of quads in pixels: their corners and axes.
struct QuadLanes {
    FloatLanes x, y, ux, uy, vx, vy;

    HWY_INLINE QuadLanes(const Quads& quads, std::uint32_t row, const Space& space) {
        const Floats d;
        FloatLanes offset_x, offset_y;
        hn::LoadInterleaved2(d, &quads.position[row].x, x, y);
        hn::LoadInterleaved2(d, &quads.offset[row].x, offset_x, offset_y);
        hn::LoadInterleaved4(d, &quads.axes[row].x, ux, uy, vx, vy);
        x = x + offset_x + hn::Set(d, space.shift.x);
        y = y + offset_y + hn::Set(d, space.shift.y);
        turn(space, x, y);
        turn(space, ux, uy);
        turn(space, vx, vy);
        x = x + hn::Set(d, space.origin.x);
        y = y + hn::Set(d, space.origin.y);
    }

    HWY_INLINE FloatLanes left() const { return x + least(ux) + least(vx); }
    HWY_INLINE FloatLanes top() const { return y + least(uy) + least(vy); }
    HWY_INLINE FloatLanes right() const { return x + most(ux) + most(vx); }
    HWY_INLINE FloatLanes bottom() const { return y + most(uy) + most(vy); }
    /// How far the device may move their edges. OpenGL promises four sub-pixel bits; far from the origin, single
    /// precision is the coarser of the two.
    HWY_INLINE FloatLanes slack(const Space& space) const {
        const Floats d;
        const FloatLanes magnitude = hn::Abs(ux) + hn::Abs(uy) + hn::Abs(vx) + hn::Abs(vy) +
                                     hn::Set(d, std::abs(space.origin.x) + std::abs(space.origin.y));
        return hn::MulAdd(magnitude, hn::Set(d, 0x1p-21F), hn::Set(d, 1.0F / 16 + space.snaps / 2));
    }

private:
    static HWY_INLINE FloatLanes least(FloatLanes side) { return hn::Min(side, hn::Zero(Floats{})); }
    static HWY_INLINE FloatLanes most(FloatLanes side) { return hn::Max(side, hn::Zero(Floats{})); }
    static HWY_INLINE void turn(const Space& space, FloatLanes& along_x, FloatLanes& along_y) {
        const Floats d;
        const FloatLanes turned_x = hn::Set(d, space.axes.x) * along_x + hn::Set(d, space.axes.z) * along_y;
        along_y = hn::Set(d, space.axes.y) * along_x + hn::Set(d, space.axes.w) * along_y;
        along_x = turned_x;
    }
};

/// The first and last pixel that a vector of quads may touch: those whose centres they cover, within `within`.
struct PixelLanes {
    hn::Vec<Words> left, top, right, bottom;

    HWY_INLINE PixelLanes(const QuadLanes& quad, const Space& space, glm::vec4 within) {
        const FloatLanes half = hn::Set(Floats{}, 0.5F);
        const FloatLanes slack = quad.slack(space);
        left = held_within(hn::Ceil(quad.left() - half - slack), within.x, within.z);
        top = held_within(hn::Ceil(quad.top() - half - slack), within.y, within.w);
        right = hn::Max(left, held_within(quad.right() - half + slack, within.x, within.z));
        bottom = hn::Max(top, held_within(quad.bottom() - half + slack, within.y, within.w));
    }
};

}  // namespace batchwork::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
