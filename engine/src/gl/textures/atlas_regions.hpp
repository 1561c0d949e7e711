#pragma once

#include <cstddef>
#include <glm/vec2.hpp>
#include <glm/vec4.hpp>

#include "atlas/layout/layout.hpp"
#include "gl/textures/table.hpp"

namespace batchwork {

/// Where an image's quad samples, in texels of its page, laid out as the shaders read it.
struct AtlasRegion {
    glm::vec4 axes{};
    glm::vec2 corner{};
    float page = 0;
    float unused = 0;
    glm::vec4 inside{};  ///< The centres of the first and last texel.
    /// A bit for each trimmed side as it lies on the page (left, top, right, bottom), then one for `nearest`.
    float flags = 0;
    glm::vec2 size{};  ///< Of the untrimmed image.
    float also_unused = 0;
    glm::vec4 to_quad{};  ///< From 0 to 1 over the untrimmed image to the same over its quad: a scale, then a move.
};

static_assert(sizeof(AtlasRegion) == 5 * sizeof(glm::vec4), "shaders/quad.glsl counts five texels");
static_assert(offsetof(AtlasRegion, corner) == 16 && offsetof(AtlasRegion, inside) == 32 &&
              offsetof(AtlasRegion, flags) == 48 && offsetof(AtlasRegion, to_quad) == 64);

/// The table in which shaders look up images and pages. Record i holds the `AtlasRegion` of image i, and then one texel
/// for page i: the width and height of its texture, its layer, and the texture's number. So a page can grow, or go to
/// another texture, with no change to its images' regions.
class AtlasRegions {
public:
    explicit AtlasRegions(const Gl& gl) : table_{gl} {}

    /// Adds records until there is one for each of the layout's images and pages.
    void extend(const Layout& layout);
    /// The image must be placed, and the page in use.
    void set_image(const Layout& layout, std::uint32_t image);
    void set_page(const Binding& binding, std::uint32_t page);

    std::size_t upload() { return table_.upload(); }
    void bind(GLuint unit) const { table_.bind(unit); }

private:
    Table table_;
};

}  // namespace batchwork
