#pragma once

#include "frame/quads.hpp"
#include "scene/content/content.hpp"

namespace batchwork {

// Questions about quads, answered as if no image were trimmed.

/// Whether an image that a row shows was resized or removed after `then`.
bool any_reshaped(const Quads& quads, const ImageStore& images, Stamp then);

void add_quad_bounds(const Quads& quads, const ImageStore& images, const Transform& to_world, Aabb& hull);

/// `point` is in the quads' space.
bool quad_shows_at(const Quads& quads, std::uint32_t row, const ImageStore& images, glm::dvec2 point, Picking picking);
bool any_quad_shows_at(const Quads& quads, const ImageStore& images, glm::dvec2 point, Picking picking);

}  // namespace batchwork
