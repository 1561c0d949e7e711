// Questions about a quad, answered as if its image were not trimmed.
#pragma once

#include "scene/content/content.hpp"

namespace batchwork {

void add_quad_bounds(const Quad& quad, const ImageStore& images, const Transform& to_world, Aabb& bounds);
/// `point` is in the quad's coordinates.
bool quad_shows_at(const Quad& quad, const ImageStore& images, glm::dvec2 point, Picking picking);

}  // namespace batchwork
