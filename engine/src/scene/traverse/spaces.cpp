#include "scene/traverse/spaces.hpp"

#include "base/fail.hpp"
#include "batchwork/limits.hpp"
#include "scene/graph/scene_graph.hpp"

namespace batchwork {
namespace {

bool within_limits(glm::ivec2 size) {
    return std::min(size.x, size.y) >= 0 && std::max(size.x, size.y) <= limits::side;
}

}  // namespace

Lens Lens::of(const View& view) {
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
    return {Transform::of(glm::dvec2{area.at} + half, -view.camera.rotation, glm::dvec2{view.scale()}),
            view.center(),
            half / view.pixel_ratio,
            view.pixel_ratio,
            glm::vec4{glm::clamp(area.at, {0, 0}, view.size), glm::clamp(area.at + area.size, {0, 0}, view.size)},
            view.snap_to_pixels,
            view.layers};
}

Lens Lens::of(const View& inset, const View& outer) {
    if (!inset.viewport || !inset.insets.empty()) {
        fail("an inset needs a viewport, and has no insets of its own");
    }
    Lens lens = of(inset);
    const glm::vec4 within = of(outer).area;
    const auto inside = [&](glm::ivec2 corner) {
        return glm::clamp(glm::vec2{corner}, {within.x, within.y}, {within.z, within.w});
    };
    lens.area = {inside(inset.viewport->at), inside(inset.viewport->at + inset.viewport->size)};
    return lens;
}

Transform Lens::to_view(const Placed& placed) const {
    const Scroll& scroll = placed.scroll;
    const glm::dmat2 axes = scroll.factor == glm::vec2{0} && !scroll.origin ? glm::dmat2{pixel_ratio} : camera.axes;
    const glm::dvec2 eye =
        center + ((scroll.origin ? glm::dvec2{*scroll.origin} : home) - center) * (1.0 - glm::dvec2{scroll.factor});
    // The camera's part is rounded by itself, so that it moves everything alike.
    return {axes * placed.world.axes,
            snaps ? glm::floor(camera.origin - axes * eye + 0.5) + glm::floor(axes * placed.world.origin + 0.5)
                  : camera.origin + axes * (placed.world.origin - eye)};
}

void Spaces::place(const SceneGraph& scene, const Lens& lens, std::uint32_t first_record) {
    first_record_ = first_record;
    place_from(scene, lens, 0,
               Placed{.world = {}, .clip = lens.area, .scroll = scene.branches[0].scroll}.below(
                   scene.pose_of(scene.row_of(0))));
}

void Spaces::place_apart(const SceneGraph& scene, const Lens& lens, std::uint32_t top, glm::vec4 color) {
    first_record_ = 0;
    place_from(scene, lens, top, {.world = {}, .color = color, .clip = lens.area});
}

void Spaces::place_from(const SceneGraph& scene, const Lens& lens, std::uint32_t top, const Placed& first) {
    const std::span<const GroupSpace> spaces = scene.order.spaces();
    placed_.resize(spaces.size());
    turned_clips_.clear();
    any_scrolls_ = false;
    for (std::uint32_t index = top; index < spaces[top].end; ++index) {
        const Branch& branch = scene.branches[spaces[index].branch];
        Placed& placed = placed_[index] =
            index == top ? first : placed_[spaces[index].parent].below(scene.pose_of(scene.row_of(branch.slot)));
        if (index != top && branch.scroll.factor != glm::vec2{1}) {
            placed.scroll = {placed.scroll.factor * branch.scroll.factor,
                             branch.scroll.origin ? branch.scroll.origin : placed.scroll.origin};
            any_scrolls_ = true;
        }
        if (branch.clip && !placed.hidden) {
            cut(placed, *branch.clip, lens);
        }
        placed.hidden = placed.hidden || !(placed.clip.x < placed.clip.z && placed.clip.y < placed.clip.w);
    }
}

void Spaces::cut(Placed& placed, const Box& clip, const Lens& lens) {
    const Transform square = lens.to_view(placed) * Transform::of(clip.at, 0, clip.size);
    Aabb hull;
    hull.add(square);
    // It lets through the pixels whose centres it holds, as a scissor would.
    const glm::vec2 low{placed.clip.x, placed.clip.y};
    const glm::vec2 high{placed.clip.z, placed.clip.w};
    placed.clip = {glm::clamp(glm::vec2{glm::ceil(hull.low - 0.5)}, low, high),
                   glm::clamp(glm::vec2{glm::ceil(hull.high - 0.5)}, low, high)};

    const glm::dvec2 across = glm::abs(square.axes[0]);
    const glm::dvec2 down = glm::abs(square.axes[1]);
    constexpr double negligible = 1.0 / 256;
    if (std::min(across.y + down.x, across.x + down.y) > negligible) {
        const Transform back = square.inverse();
        turned_clips_.push_back({.axes = glm::vec4{back.axes[0], back.axes[1]},
                                 .origin = back.origin,
                                 .turned_clip = static_cast<float>(placed.turned_clip)});
        placed.turned_clip = first_record_ + turned_clips_.size();
        placed.hidden = !std::isfinite(back.origin.x + back.origin.y);
    }
}

Placed Spaces::place_content(SceneGraph& scene, std::uint32_t space, std::uint32_t row) const {
    const Branch& branch = *scene.branch_of(scene.rows.slot[row]);
    Pose pose = branch.declares_space() ? Pose{} : scene.pose_of(row);
    pose.transform = pose.transform * scene.anchoring(row, *branch.content);
    return placed_[space].below(pose);
}

bool Spaces::lets_through(std::uint32_t space, glm::dvec2 pixel) const {
    const Placed& placed = placed_[space];
    bool inside = !placed.hidden && pixel.x >= placed.clip.x && pixel.y >= placed.clip.y && pixel.x < placed.clip.z &&
                  pixel.y < placed.clip.w;
    for (std::uint32_t next = placed.turned_clip; inside && next != 0;
         next = static_cast<std::uint32_t>(turned_clips_[next - 1].turned_clip)) {
        inside = Box{{0, 0}, {1, 1}}.contains(turned_clips_[next - 1].apply(pixel));
    }
    return inside;
}

}  // namespace batchwork
