#include "batch/occlusion_estimate.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <glm/common.hpp>

namespace batchwork {
namespace {

constexpr std::size_t sample_size = 32;
/// A smaller quad fills too few cells to be worth marking.
constexpr float least_hiding_area = 20 * 20;
/// An opaque quad that covers this share of the viewport is looked for among all the quads, not only in the sample.
constexpr float large_share = 1.0F / 16;
constexpr float least_saving = 0.1F;

/// A quad in pixels.
struct Measured {
    glm::vec2 center;
    glm::vec2 size;     ///< Of its bounds, but no larger than its clip.
    float area;         ///< Of those bounds.
    float opaque_area;  ///< Zero unless it can hide others.
};

Measured measure(const Pass& pass, const QuadSpan& span, std::uint32_t index) {
    const GroupTransform& transform = pass.transforms[span.transform];
    const glm::vec2 across = transform.apply_axes(span.block->x_axes[index]);
    const glm::vec2 down = transform.apply_axes(span.block->y_axes[index]);
    const glm::vec2 clip_size = glm::vec2{transform.clip.z, transform.clip.w} - glm::vec2{transform.clip};
    const glm::vec2 size = glm::min(glm::abs(across) + glm::abs(down), clip_size);
    Measured quad{transform.apply(span.block->corners[index]) + (across + down) * 0.5F, size, size.x * size.y, 0};
    if (quad.area >= least_hiding_area && across.y == 0 && down.x == 0 && may_hide(transform)) {
        const glm::vec4 opaque = opaque_part(pass, span.block->styles[index]);
        quad.opaque_area = quad.area * (opaque.z - opaque.x) * (opaque.w - opaque.y);
    }
    return quad;
}

/// No less than the `area` of any quad in the span.
float greatest_area(const Pass& pass, const QuadSpan& span) {
    const glm::vec4 axes = glm::abs(pass.transforms[span.transform].axes);
    const glm::vec2 size = span.block->summary.greatest_reach - span.block->summary.least_reach;
    return (axes.x * size.x + axes.z * size.y) * (axes.y * size.x + axes.w * size.y) * 1.001F;
}

/// Whether large opaque quads, such as a menu's panel, lie over enough of the others.
bool large_quads_hide_enough(const Pass& pass, std::span<const QuadSpan> spans, std::size_t count, float view_area) {
    float hidden_share = 0;
    std::size_t first = 0;
    for (const QuadSpan& span : spans) {
        const std::size_t under_last = first + span.count - 1;
        const bool near_bottom = under_last < least_saving * count;
        if (!near_bottom && !(greatest_area(pass, span) < large_share * view_area)) {
            for (std::uint32_t i = span.first; i < span.end(); ++i) {
                const float share = measure(pass, span, i).opaque_area / view_area;
                const std::size_t under = first + i - span.first;
                if (share >= large_share && under >= least_saving * count) {
                    hidden_share += share * under / count;
                }
            }
        }
        first += span.count;
    }
    return hidden_share >= least_saving;
}

/// The chance that a quad is wholly hidden by opaque squares that are scattered at random, `depth` deep on average,
/// and `ratio` times narrower than the quad. It follows from the expected number of holes in such a covering.
float chance_hidden(float depth, float ratio) {
    const float holes =
        std::exp(-depth) * (1 + 2 * depth * ratio + std::max(depth * (depth - 1), 0.0F) * ratio * ratio);
    return std::max(1 - holes, 0.0F);
}

}  // namespace

bool worth_searching(const Pass& pass, std::span<const QuadSpan> spans) {
    const auto view_area = static_cast<float>(area_of(pass.viewport.size));
    if (std::ranges::all_of(spans, [&](const QuadSpan& it) { return greatest_area(pass, it) < least_hiding_area; })) {
        return false;
    }
    const std::size_t count = quad_count(spans);
    if (large_quads_hide_enough(pass, spans, count, view_area)) {
        return true;
    }

    // One quad from each equal part of the sequence. The jitter keeps a repeating pattern from fooling the sample.
    std::array<Measured, sample_size> sample;
    const std::size_t sampled = std::min(count, sample_size);
    auto span = spans.begin();
    std::size_t first = 0;
    glm::vec2 least{pass.size};
    glm::vec2 greatest{0};
    for (std::size_t part = 0; part < sampled; ++part) {
        const std::size_t quad = part * count / sampled + (part * part * 40503 >> 4) % (count / sampled);
        for (; first + span->count <= quad; ++span) {
            first += span->count;
        }
        Measured& measured = sample[part] = measure(pass, *span, span->first + quad - first);
        if (!std::isfinite(measured.area + measured.center.x + measured.center.y)) {
            measured = {};
            continue;
        }
        least = glm::min(least, measured.center - measured.size * 0.5F);
        greatest = glm::max(greatest, measured.center + measured.size * 0.5F);
    }
    const float spread = std::min((greatest.x - least.x) * (greatest.y - least.y), view_area);
    const float weight = static_cast<float>(count) / sampled;

    float drawn_area = 0;
    float hidden_area = 0;
    float opaque_area = 0;  // These three are of the sampled quads in front.
    float solid_area = 0;
    float hiders = 0;
    for (std::size_t part = sampled; part-- > 0;) {
        const Measured& quad = sample[part];
        drawn_area += quad.area;
        // Quads that are opaque to their edges are often tiles, which leave no holes once there are enough of them.
        if (solid_area * weight >= 0.95F * spread) {
            hidden_area += quad.area;
        } else if (opaque_area * weight > spread) {
            const float ratio = std::sqrt(quad.area * hiders / opaque_area);
            hidden_area += quad.area * chance_hidden(opaque_area * weight / spread, ratio);
        }
        opaque_area += quad.opaque_area;
        solid_area += quad.opaque_area >= 0.9F * quad.area ? quad.opaque_area : 0;
        hiders += quad.opaque_area > 0 ? 1 : 0;
    }
    return drawn_area * weight > view_area && hidden_area >= least_saving * drawn_area;
}

}  // namespace batchwork
