#include "scene/traversal.hpp"

#include <cmath>
#include <glm/common.hpp>
#include <glm/vector_relational.hpp>

#include "batchwork/limits.hpp"
#include "core/bounds.hpp"
#include "core/fail.hpp"

namespace batchwork {
namespace {

enum class Coverage { none, some, all };

/// `none` and `all` leave a margin, so that they never disagree with the test of each quad.
Coverage coverage_of(const Block& block, const Frame& frame) {
    if (block.blends == 0) {
        return Coverage::none;
    }
    if (block.space == no_index) {
        return Coverage::some;
    }
    const Space& space = frame.spaces[block.space];
    if (std::isnan(space.origin.x)) {
        return Coverage::none;
    }
    const glm::vec2 x_axis{space.axes.x, space.axes.y};
    const glm::vec2 y_axis{space.axes.z, space.axes.w};
    const auto in_view = [&](glm::vec2 half) { return glm::abs(x_axis) * half.x + glm::abs(y_axis) * half.y; };
    const glm::vec2 low = block.positions.low + block.centers.low;
    const glm::vec2 high = block.positions.high + block.centers.high;
    const glm::vec2 middle = (low + high) * 0.5F;
    const glm::vec2 half_view = glm::vec2{frame.size} * 0.5F;
    const glm::vec2 distance = glm::abs(x_axis * middle.x + y_axis * middle.y + space.origin - half_view);
    const glm::vec2 spread = in_view((high - low) * 0.5F) + 0.25F + (glm::abs(space.origin) + distance) * 0x1p-20F;
    if (glm::all(glm::lessThan(distance + spread, half_view))) {
        return Coverage::all;
    }
    return glm::any(glm::greaterThan(distance - spread - in_view(block.reach), half_view)) ? Coverage::none
                                                                                           : Coverage::some;
}

void check(const View& view) {
    if (std::min(view.size.x, view.size.y) < 0 || std::max(view.size.x, view.size.y) > limits::side) {
        fail("the view is {}x{} pixels; each side must be from 0 to {}", view.size.x, view.size.y, limits::side);
    }
    if (!std::isfinite(view.scale() + view.center().x + view.center().y) || view.camera.zoom <= 0 ||
        view.pixel_ratio <= 0) {
        fail("the camera's centre must be finite, and its zoom and the pixel ratio above 0");
    }
}

}  // namespace

const Frame& Traversal::run(SceneGraph& scene, const View& view) {
    check(view);
    scene.settle();
    frame_.quads = &scene.rows;
    frame_.size = view.size;
    place_spaces(scene, view);
    cull(scene);
    return frame_;
}

void Traversal::place_spaces(const SceneGraph& scene, const View& view) {
    transforms_.resize(scene.groups().size() + 1);
    frame_.spaces.resize(transforms_.size());
    std::size_t count = 0;
    const auto add = [&](const Transform& transform, glm::vec4 color) {
        transforms_[count] = transform;
        frame_.spaces[count++] = {glm::vec4{transform.axes[0], transform.axes[1]}, transform.origin, {0, 0}, color};
    };
    add({glm::dmat2{view.scale()}, view.to_pixel({0, 0})}, glm::vec4{1});

    const NodeRows& rows = scene.rows;
    for (const Group& group : scene.groups()) {
        const std::uint32_t row = scene.row_of_slot(group.slot);
        const Transform& parent = transforms_[group.parent_space];
        const double angle = rows.rotation[row];
        const glm::dvec2 x_axis = angle == 0 ? glm::dvec2{1, 0} : glm::dvec2{std::cos(angle), std::sin(angle)};
        const glm::dvec2 scale = rows.scale[row];
        const glm::dmat2 local{x_axis * scale.x, glm::dvec2{-x_axis.y, x_axis.x} * scale.y};
        const bool hidden = (rows.look[row] & look::hidden) != 0;
        const glm::dvec2 position = hidden ? glm::dvec2{NAN} : glm::dvec2{rows.position[row]};
        const Color color = rows.color[row];
        add({parent.axes * local, parent.axes * position + parent.origin},
            frame_.spaces[group.parent_space].color * (glm::vec4{color.r, color.g, color.b, color.a} / 255.0F));
    }
}

void Traversal::cull(const SceneGraph& scene) {
    std::vector<std::uint32_t>& rows = frame_.rows;
    std::size_t count = 0;
    frame_.blends = 0;
    for (std::uint32_t index = 0; index < scene.blocks().size() && area_of(frame_.size) != 0; ++index) {
        const Block& block = scene.blocks()[index];
        const Coverage coverage = coverage_of(block, frame_);
        if (coverage == Coverage::none) {
            continue;
        }
        rows.resize(std::max(rows.size(), count + block_rows));
        count += coverage == Coverage::all ? rows_drawn(scene.rows, index, &rows[count])
                                           : rows_in_view(frame_, index, &rows[count]);
        frame_.blends |= block.blends;
    }
    rows.resize(count);
}

}  // namespace batchwork
