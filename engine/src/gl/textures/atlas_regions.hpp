#pragma once

#include <cstddef>
#include <glm/vec2.hpp>
#include <glm/vec4.hpp>
#include <vector>

#include "atlas/layout/layout.hpp"

namespace batchwork {

/// Where an image's quad samples, laid out as the vertex shader reads it.
struct AtlasRegion {
    glm::vec4 uv_axes{};
    glm::vec2 uv_corner{};
    float layer = 0;
    float texture = 0;
    glm::vec4 inside{};  ///< The centres of the first and last texel, in texels.
    /// A bit for each trimmed side as it lies on the page (left, top, right, bottom), then one for `nearest`.
    float flags = 0;
    glm::vec2 size{};  ///< Of the untrimmed image.
    float unused = 0;
    glm::vec4 to_quad{};  ///< From 0 to 1 over the untrimmed image to the same over its quad: a scale, then a move.
};

static_assert(sizeof(AtlasRegion) == 5 * sizeof(glm::vec4), "shaders/quad.glsl counts five texels");
static_assert(offsetof(AtlasRegion, uv_corner) == 16 && offsetof(AtlasRegion, inside) == 32 &&
              offsetof(AtlasRegion, flags) == 48 && offsetof(AtlasRegion, to_quad) == 64);

/// By image, and never empty.
std::vector<AtlasRegion> regions_of(const Layout& layout, const Binding& binding);

}  // namespace batchwork
