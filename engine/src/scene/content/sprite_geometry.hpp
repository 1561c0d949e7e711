#pragma once

#include <cstddef>

#include "image/image_store.hpp"

namespace batchwork {

/// The part of an image that its quad covers, as x, y, width and height. With a material that is all of it, since a
/// shader may draw where the image is clear.
inline glm::vec4 covered_part(const ImageShape& shape, std::uint32_t material) {
    return material != 0 ? glm::vec4{0, 0, shape.size} : shape.quad;
}

/// A sprite's quad in its parent's coordinates, measured from the sprite's position.
struct SpriteGeometry {
    glm::vec2 offset;
    glm::vec2 x_axis;
    glm::vec2 y_axis;
};

/// Scales and then rotates the `covered` part of a picture of this `size` about its anchor. `direction` is the cosine
/// and sine of the rotation.
inline SpriteGeometry sprite_geometry(glm::vec4 covered, glm::vec2 size, glm::vec2 anchor, glm::vec2 scale,
                                      glm::vec2 direction) {
    const glm::vec2 offset = (glm::vec2{covered.x, covered.y} - anchor * size) * scale;
    const glm::vec2 extent = glm::vec2{covered.z, covered.w} * scale;
    if (std::bit_cast<std::uint64_t>(direction) == std::bit_cast<std::uint64_t>(glm::vec2{1, 0})) {
        return {offset, {extent.x, 0}, {0, extent.y}};
    }
    const glm::vec2 normal{-direction.y, direction.x};
    return {direction * offset.x + normal * offset.y, direction * extent.x, normal * extent.y};
}

/// Gives the cosine and sine of each rotation. `count` is a multiple of 16. No rotation gives exactly 1 and 0.
void compute_directions(const float* rotations, glm::vec2* directions, std::size_t count);

}  // namespace batchwork
