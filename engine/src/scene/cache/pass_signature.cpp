#include "scene/cache/pass_signature.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

namespace batchwork {
namespace {

/// Subtracting a camera in double precision leaves errors far below this, in pixels, and no move that shows is as
/// small.
constexpr float rounding_error = 1e-6F;

bool places_alike(GroupTransform now, const GroupTransform& then) {
    const glm::vec2 difference = glm::abs(std::exchange(now.origin, then.origin) - then.origin);
    return difference.x <= rounding_error && difference.y <= rounding_error && now == then;
}

}  // namespace

void PassSignature::remember(const Pass& pass, const PassList& offscreen) {
    spans_.clear();
    std::ranges::transform(pass.spans, std::back_inserter(spans_), &QuadSpan::identity);
    transforms_ = pass.transforms;
    offscreen_.assign(offscreen.begin(), offscreen.end());
    taken_at_ = close_version();
}

void PassSignature::forget() {
    taken_at_ = 0;
}

bool PassSignature::matches(const Pass& pass, const PassList& offscreen) const {
    const bool materials_changed = pass.materials && pass.materials->version > taken_at_;
    const auto is_unchanged = [&](const QuadSpan& now, const SpanIdentity& then) {
        return now.identity() == then &&
               (now.block == nullptr ||
                (now.block->version <= taken_at_ &&
                 !(materials_changed && (now.block->summary.any_flags & quad_flags::has_material) != 0)));
    };
    return taken_at_ != 0 && pass.callbacks.empty() && std::ranges::equal(pass.transforms, transforms_, places_alike) &&
           std::ranges::equal(offscreen, offscreen_, {}, {}, [](const auto& weak) { return weak.lock(); }) &&
           std::ranges::equal(pass.spans, spans_, is_unchanged);
}

}  // namespace batchwork
