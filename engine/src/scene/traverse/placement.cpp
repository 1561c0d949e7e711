#include "scene/traverse/placement.hpp"

#include "base/fail.hpp"
#include "batchwork/limits.hpp"
#include "scene/graph/transform_group.hpp"

namespace batchwork {
namespace {

bool within_limits(glm::ivec2 size) {
    return std::min(size.x, size.y) >= 0 && std::max(size.x, size.y) <= limits::side;
}

bool has_pixels(glm::vec4 clip) {
    return clip.x < clip.z && clip.y < clip.w;
}

}  // namespace

ViewTransform ViewTransform::of(const View& view) {
    const Viewport area = view.area();
    for (const glm::ivec2 size : {view.size, area.size}) {
        if (!within_limits(size)) {
            fail("the view is {}x{} pixels; each side must be from 0 to {}", size.x, size.y, limits::side);
        }
    }
    if (!within_limits(glm::abs(glm::max(area.at, -INT32_MAX)))) {
        fail("the viewport is at {}, {}; it must be within {} of the framebuffer's corner", area.at.x, area.at.y,
             limits::side);
    }
    if (!std::isfinite(view.scale() + view.center().x + view.center().y + view.camera.rotation) ||
        view.camera.zoom <= 0 || view.pixel_ratio <= 0) {
        fail("the camera's centre and rotation must be finite, and its zoom and the pixel ratio above 0");
    }
    const glm::dvec2 half = glm::dvec2{area.size} / 2.0;
    return {.camera = Transform::of(glm::dvec2{area.at} + half, -view.camera.rotation, glm::dvec2{view.scale()}),
            .center = view.center(),
            .default_center = half / view.pixel_ratio,
            .pixel_ratio = view.pixel_ratio,
            .area = {glm::clamp(area.at, {0, 0}, view.size), glm::clamp(area.at + area.size, {0, 0}, view.size)},
            .snaps = view.snap_to_pixels,
            .layers = view.layers};
}

ViewTransform ViewTransform::of(const View& inset, const View& outer) {
    if (!inset.viewport || !inset.insets.empty()) {
        fail("an inset needs a viewport, and has no insets of its own");
    }
    ViewTransform transform = of(inset);
    const glm::vec4 within = of(outer).area;
    const auto inside = [&](glm::ivec2 corner) {
        return glm::clamp(glm::vec2{corner}, {within.x, within.y}, {within.z, within.w});
    };
    transform.area = {inside(inset.viewport->at), inside(inset.viewport->at + inset.viewport->size)};
    return transform;
}

Transform ViewTransform::to_pixels(const GroupPlacement& placement) const {
    const Scroll& scroll = placement.scroll;
    const bool pinned = scroll.factor == glm::vec2{0} && !scroll.origin;
    const glm::dmat2 axes = pinned ? glm::dmat2{pixel_ratio} : camera.axes;
    const glm::dvec2 scroll_origin = scroll.origin ? glm::dvec2{*scroll.origin} : default_center;
    const glm::dvec2 eye = center + (scroll_origin - center) * (1.0 - glm::dvec2{scroll.factor});
    if (!snaps) {
        return {axes * placement.world.axes, camera.origin + axes * (placement.world.origin - eye)};
    }
    // The camera's part is rounded by itself, so that it moves everything alike.
    const glm::dvec2 snapped =
        glm::floor(camera.origin - axes * eye + 0.5) + glm::floor(axes * placement.snap_point + 0.5);
    return {axes * placement.world.axes, snapped + axes * (placement.world.origin - placement.snap_point)};
}

bool apply_clip(GroupPlacement& placement, const Box& clip, const ViewTransform& view,
                std::vector<GroupTransform>& rotated_clips) {
    const Transform square = view.to_pixels(placement) * Transform::of(clip.at, 0, clip.size);
    Aabb bounds;
    bounds.add(square);
    // It lets through the pixels whose centres it holds, as a scissor would.
    const glm::vec2 low{placement.clip.x, placement.clip.y};
    const glm::vec2 high{placement.clip.z, placement.clip.w};
    placement.clip = {glm::clamp(glm::vec2{glm::ceil(bounds.low - 0.5)}, low, high),
                      glm::clamp(glm::vec2{glm::ceil(bounds.high - 0.5)}, low, high)};

    const glm::dvec2 across = glm::abs(square.axes[0]);
    const glm::dvec2 down = glm::abs(square.axes[1]);
    constexpr double negligible = 1.0 / 256;
    if (has_pixels(placement.clip) && std::min(across.y + down.x, across.x + down.y) > negligible) {
        const Transform to_square = square.inverse();
        if (!std::isfinite(to_square.origin.x + to_square.origin.y)) {
            return false;
        }
        rotated_clips.push_back({.axes = glm::vec4{to_square.axes[0], to_square.axes[1]},
                                 .origin = to_square.origin,
                                 .rotated_clip = static_cast<float>(placement.rotated_clip)});
        placement.rotated_clip = rotated_clips.size();
    }
    return has_pixels(placement.clip);
}

bool apply_group_options(GroupPlacement& placement, const TransformGroup& group, const ViewTransform& view,
                         std::vector<GroupTransform>& rotated_clips) {
    if (group.snaps_as_a_whole()) {
        placement.snap_point = placement.world.origin;
    }
    if (group.scroll.factor != glm::vec2{1} || group.slot == 0) {
        placement.scroll = {placement.scroll.factor * group.scroll.factor,
                            group.scroll.origin ? group.scroll.origin : placement.scroll.origin};
    }
    return group.clip ? apply_clip(placement, *group.clip, view, rotated_clips) : has_pixels(placement.clip);
}

}  // namespace batchwork
