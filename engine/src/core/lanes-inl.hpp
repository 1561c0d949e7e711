// What the vector kernels share. Highway includes this once for each target, hence the toggle for a guard.
#if defined(BATCHWORK_CORE_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef BATCHWORK_CORE_LANES_INL
#undef BATCHWORK_CORE_LANES_INL
#else
#define BATCHWORK_CORE_LANES_INL
#endif

#include <hwy/highway.h>

#include "core/frame.hpp"

HWY_BEFORE_NAMESPACE();
namespace batchwork::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// Blocks and runs of rows are multiples of this.
inline constexpr std::size_t most_lanes = 16;

using Floats = hn::CappedTag<float, most_lanes>;
using Ints = hn::RebindToSigned<Floats>;
using Words = hn::RebindToUnsigned<Floats>;
using FloatLanes = hn::Vec<Floats>;

HWY_INLINE auto is_drawn(const Quads& quads, std::uint32_t row) {
    const Words d;
    return (hn::LoadU(d, &quads.look[row]) & hn::Set(d, look::undrawn)) == hn::Zero(d);
}

}  // namespace batchwork::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
