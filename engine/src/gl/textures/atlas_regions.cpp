#include "gl/textures/atlas_regions.hpp"

namespace batchwork {
namespace {

/// A pixel centre on the line between two texels must pick the same one on every page.
constexpr double nearest_bias = 1.0 / 128;

AtlasRegion region_of(const Layout& layout, const Binding& binding, std::uint32_t image) {
    const Pixels& pixels = *layout.images[image].pixels;
    const Placement& placement = layout.placements[image];
    const bool nearest = layout.images[image].options->filter == Filter::nearest;
    const std::uint32_t texture = binding.texture_of_image[image];
    const glm::dvec2 size = binding.textures[texture].size;
    const Rect rect = layout.rect_of(image);

    const glm::dvec2 right = placement.rotated ? glm::dvec2{0, 1} : glm::dvec2{1, 0};
    const glm::dvec2 down{-right.y, right.x};
    const glm::dvec2 trim_corner{placement.rotated ? rect.end().x : rect.at.x, rect.at.y};
    const glm::dvec4 quad = pixels.quad();
    const glm::dvec2 from_trim = glm::dvec2{quad} - glm::dvec2{pixels.trim.at} + (nearest ? nearest_bias : 0);

    const glm::ivec4 sides = pixels.trimmed_sides();
    const glm::ivec4 soft = placement.rotated ? glm::ivec4{sides.w, sides.x, sides.y, sides.z} : sides;
    return {
        .uv_axes = glm::vec4{right * quad.z / size, down * quad.w / size},
        .uv_corner = (trim_corner + right * from_trim.x + down * from_trim.y) / size,
        .layer = static_cast<float>(binding.layer_of_page[placement.page]),
        .texture = static_cast<float>(texture),
        .inside = glm::vec4{glm::vec2{rect.at} + 0.5F, glm::vec2{rect.end()} - 0.5F},
        .flags = static_cast<float>(soft.x | soft.y << 1 | soft.z << 2 | soft.w << 3 | static_cast<int>(nearest) << 4),
        .size = pixels.bitmap.size,
        .to_quad = glm::dvec4{pixels.bitmap.size, -quad.x, -quad.y} / glm::dvec4{quad.z, quad.w, quad.z, quad.w}};
}

}  // namespace

std::vector<AtlasRegion> regions_of(const Layout& layout, const Binding& binding) {
    std::vector<AtlasRegion> regions(std::max<std::size_t>(layout.images.size(), 1));
    for (std::uint32_t image = 0; image < layout.images.size(); ++image) {
        if (layout.placements[image].page != no_index) {
            regions[image] = region_of(layout, binding, image);
        }
    }
    return regions;
}

}  // namespace batchwork
