// What the vector kernels share. Highway includes this once for each target, hence the toggle for a guard.
#if defined(BATCHWORK_FRAME_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef BATCHWORK_FRAME_LANES_INL
#undef BATCHWORK_FRAME_LANES_INL
#else
#define BATCHWORK_FRAME_LANES_INL
#endif

#include <hwy/highway.h>

#include <cmath>

#include <glm/common.hpp>

#include "frame/frame.hpp"

HWY_BEFORE_NAMESPACE();
namespace batchwork::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::CappedTag<float, quads_per_packet>;
using Ints = hn::RebindToSigned<Floats>;
using Words = hn::RebindToUnsigned<Floats>;
using FloatLanes = hn::Vec<Floats>;

/// A bit for each lane of the mask.
template <class Tag>
HWY_INLINE std::uint32_t bits_of(Tag d, hn::Mask<Tag> mask) {
    std::uint8_t bytes[8]{};
    hn::StoreMaskBits(d, mask, bytes);
    return bytes[0] | bytes[1] << 8;
}

/// The whole number at or below `value`, held within `low` and `high`, which are not negative. NaN gives `low`.
HWY_INLINE hn::Vec<Words> clamped_floor(FloatLanes value, float low, float high) {
    const Floats d;
    const FloatLanes inside =
        hn::Min(hn::IfThenElse(value > hn::Set(d, low), value, hn::Set(d, low)), hn::Set(d, high));
    return hn::BitCast(Words{}, hn::ConvertTo(Ints{}, inside));
}

/// A vector of quads in pixels: their corners and axes.
struct QuadLanes {
    FloatLanes x, y, ux, uy, vx, vy;

    HWY_INLINE QuadLanes(const QuadBlock& block, std::uint32_t first, const GroupTransform& transform) {
        const Floats d;
        hn::LoadInterleaved2(d, &block.corners[first].x, x, y);
        hn::LoadInterleaved2(d, &block.x_axes[first].x, ux, uy);
        hn::LoadInterleaved2(d, &block.y_axes[first].x, vx, vy);
        x = x + hn::Set(d, transform.shift.x);
        y = y + hn::Set(d, transform.shift.y);
        apply_axes(transform, x, y);
        apply_axes(transform, ux, uy);
        apply_axes(transform, vx, vy);
        x = x + hn::Set(d, transform.origin.x);
        y = y + hn::Set(d, transform.origin.y);
    }

    HWY_INLINE FloatLanes left() const { return x + least(ux) + least(vx); }
    HWY_INLINE FloatLanes top() const { return y + least(uy) + least(vy); }
    HWY_INLINE FloatLanes right() const { return x + most(ux) + most(vx); }
    HWY_INLINE FloatLanes bottom() const { return y + most(uy) + most(vy); }
    /// How far the device may move their edges. OpenGL promises four sub-pixel bits; far from the origin, single
    /// precision is the coarser of the two.
    HWY_INLINE FloatLanes slack(const GroupTransform& transform) const {
        const Floats d;
        const FloatLanes magnitude = hn::Abs(ux) + hn::Abs(uy) + hn::Abs(vx) + hn::Abs(vy) +
                                     hn::Set(d, std::abs(transform.origin.x) + std::abs(transform.origin.y));
        return hn::MulAdd(magnitude, hn::Set(d, 0x1p-21F), hn::Set(d, 1.0F / 16 + transform.snaps / 2));
    }

private:
    static HWY_INLINE FloatLanes least(FloatLanes side) { return hn::Min(side, hn::Zero(Floats{})); }
    static HWY_INLINE FloatLanes most(FloatLanes side) { return hn::Max(side, hn::Zero(Floats{})); }
    static HWY_INLINE void apply_axes(const GroupTransform& transform, FloatLanes& along_x, FloatLanes& along_y) {
        const Floats d;
        const FloatLanes new_x = hn::Set(d, transform.axes.x) * along_x + hn::Set(d, transform.axes.z) * along_y;
        along_y = hn::Set(d, transform.axes.y) * along_x + hn::Set(d, transform.axes.w) * along_y;
        along_x = new_x;
    }
};

/// The first and last pixel that a vector of quads may touch: those whose centres they cover, within `within`.
struct PixelLanes {
    hn::Vec<Words> left, top, right, bottom;

    HWY_INLINE PixelLanes(const QuadLanes& quad, const GroupTransform& transform, glm::vec4 within) {
        const FloatLanes half = hn::Set(Floats{}, 0.5F);
        const FloatLanes slack = quad.slack(transform);
        left = clamped_floor(hn::Ceil(quad.left() - half - slack), within.x, within.z);
        top = clamped_floor(hn::Ceil(quad.top() - half - slack), within.y, within.w);
        right = hn::Max(left, clamped_floor(quad.right() - half + slack, within.x, within.z));
        bottom = hn::Max(top, clamped_floor(quad.bottom() - half + slack, within.y, within.w));
    }
};

}  // namespace batchwork::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
