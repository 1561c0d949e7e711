#pragma once

#include <cstddef>
#include <span>

#include <glm/vec2.hpp>
#include <glm/vec4.hpp>

#include "base/transform.hpp"

namespace batchwork {

/// What a group hands down to its quads in one view: the way from its coordinates to pixels of the framebuffer, a
/// colour and a clip. pixel = axes * (local + shift) + origin.
///
/// A rotated clip is stored as a record of this kind too. It maps pixels to the clip's unit square, and links to the
/// next rotated clip around it.
struct GroupTransform {
    glm::vec4 axes{1, 0, 0, 1};
    glm::vec2 origin{};
    glm::vec2 shift{};  ///< Whole numbers. Tile chunks that differ only in this have no cracks between them.
    glm::vec4 color{1};
    glm::vec4 clip{};        ///< Left, top, right and bottom, on whole pixels.
    float rotated_clip = 0;  ///< One more than the index of the innermost rotated clip, or 0 for none.
    float snaps = 0;         ///< 1 if each quad is moved to whole pixels.
    glm::vec2 unused{};

    glm::vec2 apply_axes(glm::vec2 local) const {
        return glm::vec2{axes.x, axes.y} * local.x + glm::vec2{axes.z, axes.w} * local.y;
    }
    glm::vec2 apply(glm::vec2 local) const { return apply_axes(local + shift) + origin; }
    /// Without `shift`.
    Transform matrix() const { return {{axes.x, axes.y, axes.z, axes.w}, origin}; }
    bool operator==(const GroupTransform&) const = default;
};

/// Whether a pixel lies within a clip, and within the chain of rotated clips in `records` that starts at
/// `rotated_clip`.
inline bool passes_clips(glm::vec4 clip, std::size_t rotated_clip, std::span<const GroupTransform> records,
                         glm::dvec2 pixel) {
    bool inside = pixel.x >= clip.x && pixel.y >= clip.y && pixel.x < clip.z && pixel.y < clip.w;
    while (inside && rotated_clip != 0) {
        const GroupTransform& to_square = records[rotated_clip - 1];
        inside = Box{{0, 0}, {1, 1}}.contains(to_square.apply(pixel));
        rotated_clip = static_cast<std::size_t>(to_square.rotated_clip);
    }
    return inside;
}

// shaders/sprite.vert reads it as five texels.
static_assert(sizeof(GroupTransform) == 5 * sizeof(glm::vec4));
static_assert(offsetof(GroupTransform, origin) == 16 && offsetof(GroupTransform, color) == 32 &&
              offsetof(GroupTransform, clip) == 48 && offsetof(GroupTransform, rotated_clip) == 64);

}  // namespace batchwork
