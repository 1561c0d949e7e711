#include "scene/content/quad_queries.hpp"

#include <algorithm>
#include <glm/geometric.hpp>

namespace batchwork {
namespace {

/// From the unit square to the row's space, over the untrimmed image.
Transform untrimmed(const Quads& quads, std::uint32_t row, const ImageStore& images) {
    const glm::dvec4 axes = quads.axes[row];
    const Transform quad{{axes.x, axes.y, axes.z, axes.w},
                         glm::dvec2{quads.position[row]} + glm::dvec2{quads.offset[row]}};
    const std::uint32_t image = look::image(quads.look[row]);
    if (image == no_index || quads.material_of(row) != 0 || !quads.part_of(row).whole()) {
        return quad;
    }
    const ImageShape& shape = images.shapes()[image];
    const glm::dvec2 covered{shape.quad.z, shape.quad.w};
    return quad * Transform::of(-glm::dvec2{shape.quad} / covered, 0, glm::dvec2{shape.size} / covered);
}

bool is_drawn(const Quads& quads, std::uint32_t row) {
    return (quads.look[row] & look::undrawn) == 0;
}

}  // namespace

bool any_reshaped(const Quads& quads, const ImageStore& images, Stamp then) {
    return images.last_reshaped() > then && std::ranges::any_of(quads.look, [&](std::uint32_t shown) {
               return look::image(shown) != no_index && images.reshaped_at(look::image(shown)) > then;
           });
}

void add_quad_bounds(const Quads& quads, const ImageStore& images, const Transform& to_world, Aabb& hull) {
    for (std::uint32_t row = 0; row < quads.size(); ++row) {
        if (is_drawn(quads, row)) {
            const Transform square = to_world * untrimmed(quads, row, images);
            hull.add(square, {0, 0}, {1, 0});
            hull.add(square, {0, 1}, {(quads.look[row] & look::triangle) != 0 ? 0 : 1, 1});
        }
    }
}

bool quad_shows_at(const Quads& quads, std::uint32_t row, const ImageStore& images, glm::dvec2 point, Picking picking) {
    const std::uint32_t shown = quads.look[row];
    const glm::dvec2 along = untrimmed(quads, row, images).inverse()(point);
    if (!(along.x >= 0 && along.y >= 0 && along.x < 1 && along.y < 1) ||
        ((shown & look::triangle) != 0 && along.x + along.y > 1) ||
        ((shown & look::disc) != 0 && glm::length(along - 0.5) > 0.5)) {
        return false;
    }
    if (picking == Picking::bounds || look::image(shown) == no_index) {
        return true;
    }
    const Pixels& pixels = *images.entries()[look::image(shown)].pixels;
    const Part part = quads.part_of(row);
    const glm::dvec2 uv =
        part.whole() ? along : Transform{{part.axes.x, part.axes.y, part.axes.z, part.axes.w}, part.corner}(along);
    const glm::ivec2 texel =
        glm::clamp(uv * glm::dvec2{pixels.bitmap.size}, {0, 0}, glm::dvec2{pixels.bitmap.size - 1});
    return pixels.drawn() || pixels.bitmap.at(texel.x, texel.y).a != 0;
}

bool any_quad_shows_at(const Quads& quads, const ImageStore& images, glm::dvec2 point, Picking picking) {
    for (std::uint32_t row = 0; row < quads.size(); ++row) {
        if (is_drawn(quads, row) && quad_shows_at(quads, row, images, point, picking)) {
            return true;
        }
    }
    return false;
}

}  // namespace batchwork
