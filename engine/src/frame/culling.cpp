#include "frame/culling.hpp"

#include <glm/common.hpp>

#include "base/containers/bits.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "frame/culling.cpp"
#include <hwy/foreach_target.h>

#include "frame/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace batchwork::HWY_NAMESPACE {
namespace {

void find_visible(const QuadSpan& span, const GroupTransform& transform, QuadMask& visible) {
    const Floats d;
    const glm::vec4 clip = transform.clip + glm::vec4{-1, -1, 1, 1} * transform.snaps;
    for (std::uint32_t packet = span.first / quads_per_packet; packet * quads_per_packet < span.end(); ++packet) {
        std::uint32_t bits = 0;
        for (std::uint32_t lane = 0; lane < quads_per_packet; lane += hn::Lanes(d)) {
            const QuadLanes quad{*span.block, packet * quads_per_packet + lane, transform};
            const auto across = hn::And(quad.right() > hn::Set(d, clip.x), quad.left() < hn::Set(d, clip.z));
            const auto down = hn::And(quad.bottom() > hn::Set(d, clip.y), quad.top() < hn::Set(d, clip.w));
            const auto finite = hn::IsFinite(quad.x + quad.y + quad.ux + quad.uy + quad.vx + quad.vy);
            bits |= bits_of(d, hn::And(hn::And(across, down), finite)) << lane;
        }
        visible[packet] = static_cast<std::uint16_t>(bits);
    }
}

void pixel_boxes(const Pass& pass, std::span<const QuadSpan> spans, PixelBox* out) {
    std::array<PixelBox, quads_per_packet> boxes{};
    for (const QuadSpan& span : spans) {
        const GroupTransform& transform = pass.transforms[span.transform];
        const glm::vec4 within = pixels_within(transform, pass.size);
        for (std::uint32_t next = span.first; next < span.end();) {
            const std::uint32_t first = next - next % quads_per_packet;
            for (std::uint32_t lane = 0; lane < quads_per_packet; lane += hn::Lanes(Floats{})) {
                const PixelLanes box{{*span.block, first + lane, transform}, transform, within};
                hn::StoreInterleaved2(box.left | hn::ShiftLeft<16>(box.top), box.right | hn::ShiftLeft<16>(box.bottom),
                                      Words{}, &boxes[lane].low);
            }
            for (; next < std::min(first + quads_per_packet, span.end()); ++next) {
                *out++ = boxes[next - first];
            }
        }
    }
}

}  // namespace
}  // namespace batchwork::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace batchwork {

HWY_EXPORT(find_visible);
HWY_EXPORT(pixel_boxes);

Coverage coverage_of(const QuadBlock& block, const GroupTransform& transform) {
    constexpr float most = 2.0F / 3;
    const QuadBlock::Summary& summary = block.summary;
    const glm::vec2 x_axis = glm::abs(glm::vec2{transform.axes.x, transform.axes.y});
    const glm::vec2 y_axis = glm::abs(glm::vec2{transform.axes.z, transform.axes.w});
    const auto half_size_in_pixels = [&](glm::vec2 size) { return (x_axis * size.x + y_axis * size.y) * 0.5F; };

    // The box around the corners, measured from the centre of the clip. Adding the reach times zero passes a NaN on.
    const glm::vec2 half_clip = (glm::vec2{transform.clip.z, transform.clip.w} - glm::vec2{transform.clip}) * 0.5F;
    const glm::vec2 middle = (summary.least_corner + summary.greatest_corner) * 0.5F + summary.least_reach * 0.0F;
    const glm::vec2 center = transform.apply(middle) - glm::vec2{transform.clip} - half_clip;
    const glm::vec2 distance = glm::abs(center);
    const glm::vec2 margin = 0.25F + transform.snaps + (glm::abs(transform.origin) + distance) * 0x1p-20F;
    const glm::vec2 spread = half_size_in_pixels(summary.greatest_corner - summary.least_corner) + margin;
    if (distance.x + spread.x < half_clip.x && distance.y + spread.y < half_clip.y) {
        return Coverage::all;
    }

    const glm::vec2 to_quads = transform.apply_axes((summary.least_reach + summary.greatest_reach) * 0.5F);
    const glm::vec2 reach = half_size_in_pixels(summary.greatest_reach - summary.least_reach) * (1 + 0x1p-20F);
    const glm::vec2 gap = glm::abs(center + to_quads) - spread - reach;
    if (gap.x > half_clip.x || gap.y > half_clip.y) {
        return Coverage::none;
    }
    const glm::vec2 overlap = glm::min(distance + spread, half_clip) - glm::max(distance - spread, -half_clip);
    const glm::vec2 share = glm::max(overlap, 0.0F) / (2.0F * spread);
    return share.x * share.y >= most ? Coverage::most : Coverage::some;
}

void append_visible(const QuadSpan& span, const GroupTransform& transform, std::vector<QuadSpan>& out) {
    QuadMask visible;
    HWY_DYNAMIC_DISPATCH(find_visible)(span, transform, visible);
    append_runs(span, visible, out);
}

void append_runs(const QuadSpan& span, const QuadMask& mask, std::vector<QuadSpan>& out) {
    std::uint32_t run_first = no_index;
    for (std::uint32_t first = span.first - span.first % quads_per_packet; first < span.end();
         first += quads_per_packet) {
        const std::uint32_t within_span = bit_range(std::max<std::uint32_t>(span.first, first) - first,
                                                    std::min(span.end() - first, quads_per_packet));
        const std::uint32_t bits = mask[first / quads_per_packet] & within_span;
        const std::uint32_t edges = (bits ^ (bits << 1 | (run_first != no_index ? 1 : 0))) & 0xffff;
        for_each_bit(edges, [&](std::uint32_t edge) {
            if (run_first == no_index) {
                run_first = first + edge;
            } else {
                out.push_back(span.slice(run_first, first + edge));
                run_first = no_index;
            }
        });
    }
    if (run_first != no_index) {
        out.push_back(span.slice(run_first, span.end()));
    }
}

void pixel_boxes(const Pass& pass, std::span<const QuadSpan> spans, std::vector<PixelBox>& out) {
    out.resize(quad_count(spans));
    HWY_DYNAMIC_DISPATCH(pixel_boxes)(pass, spans, out.data());
}

glm::vec4 pixels_within(const GroupTransform& transform, glm::ivec2 size) {
    return glm::clamp(transform.clip - glm::vec4{0, 0, 1, 1}, glm::vec4{0}, glm::vec4{size - 1, size - 1});
}

}  // namespace batchwork
#endif
