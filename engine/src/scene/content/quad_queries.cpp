#include "scene/content/quad_queries.hpp"

#include <glm/geometric.hpp>

namespace batchwork {
namespace {

/// From the unit square to the quad's coordinates, over the untrimmed image.
Transform untrimmed(const Quad& quad, const ImageStore& images) {
    const Transform as_drawn{{quad.x_axis, quad.y_axis}, quad.corner};
    if (quad.image() == no_index || quad.has(quad_flags::has_detail)) {
        return as_drawn;
    }
    const ImageShape& shape = images.shapes()[quad.image()];
    const glm::dvec2 covered{shape.quad.z, shape.quad.w};
    return as_drawn * Transform::of(-glm::dvec2{shape.quad} / covered, 0, glm::dvec2{shape.size} / covered);
}

}  // namespace

void add_quad_bounds(const Quad& quad, const ImageStore& images, const Transform& to_world, Aabb& bounds) {
    const Transform square = to_world * untrimmed(quad, images);
    bounds.add(square, {0, 0}, {1, 0});
    bounds.add(square, {0, 1}, {quad.has(quad_flags::triangle) ? 0 : 1, 1});
}

bool quad_shows_at(const Quad& quad, const ImageStore& images, glm::dvec2 point, Picking picking) {
    const glm::dvec2 along = untrimmed(quad, images).inverse()(point);
    if (!(along.x >= 0 && along.y >= 0 && along.x < 1 && along.y < 1) ||
        (quad.has(quad_flags::triangle) && along.x + along.y > 1) ||
        (quad.has(quad_flags::disc) && glm::length(along - 0.5) > 0.5)) {
        return false;
    }
    if (picking == Picking::bounds || quad.image() == no_index) {
        return true;
    }
    const Pixels& pixels = *images.entries()[quad.image()].pixels;
    const UvRect part = quad.has(quad_flags::has_uv_rect) ? quad.detail.uv : UvRect{};
    const glm::dvec2 uv = Transform{{part.axes.x, part.axes.y, part.axes.z, part.axes.w}, part.corner}(along);
    const glm::ivec2 texel =
        glm::clamp(uv * glm::dvec2{pixels.bitmap.size}, {0, 0}, glm::dvec2{pixels.bitmap.size - 1});
    return pixels.is_gpu_drawn() || pixels.bitmap.at(texel.x, texel.y).a != 0;
}

}  // namespace batchwork
