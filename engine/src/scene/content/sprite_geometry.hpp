#pragma once

#include <cstddef>

#include "base/float4.hpp"
#include "image/image_store.hpp"

namespace batchwork {

/// The part of an image that its quad covers, as x, y, width and height. With a material that is all of it, since a
/// shader may draw where the image is clear.
inline glm::vec4 covered_part(const ImageShape& shape, std::uint32_t material) {
    return material != 0 ? glm::vec4{0, 0, shape.size} : shape.quad;
}

/// The cosine and sine of no rotation.
inline constexpr glm::vec2 no_rotation{1, 0};

/// A sprite's quad, measured from the sprite's position.
struct SpriteGeometry {
    Float4 offset;  ///< Of its first corner.
    Axes sides;
};

/// Applies `axes` to the `covered` part of a picture of this `size`, about its anchor. The last two values of
/// `size` and `anchor` must be zero.
inline SpriteGeometry sprite_geometry(Float4 covered, Float4 size, Float4 anchor, Axes axes) {
    const Float4 anchored = covered - anchor * size;
    return {axes * anchored, axes.scaled(shuffle<2, 3, 2, 3>(anchored))};
}

/// Gives the cosine and sine of each rotation. `count` is a multiple of 16. No rotation gives exactly 1 and 0.
void compute_directions(const float* rotations, glm::vec2* directions, std::size_t count);

}  // namespace batchwork
