#include "gl/textures/atlas_regions.hpp"

#include <algorithm>

namespace batchwork {
namespace {

/// A pixel centre on the line between two texels must pick the same one on every page. It is not a power of
/// two, or places and scales that are would put centres on the moved line. shaders/sprite.frag knows it too.
constexpr double nearest_bias = 1.0 / 125;

constexpr std::size_t region_texels = sizeof(AtlasRegion) / sizeof(glm::vec4);
constexpr std::size_t record_texels = region_texels + 1;

AtlasRegion region_of(const Layout& layout, std::uint32_t image) {
    const Pixels& pixels = *layout.images[image].pixels;
    const Placement& placement = layout.placements[image];
    const bool nearest = layout.images[image].options->filter == Filter::nearest;
    const Rect rect = layout.rect_of(image);

    const glm::dvec2 right = placement.rotated ? glm::dvec2{0, 1} : glm::dvec2{1, 0};
    const glm::dvec2 down{-right.y, right.x};
    const glm::dvec2 trim_corner{placement.rotated ? rect.end().x : rect.at.x, rect.at.y};
    const glm::dvec4 quad = pixels.quad();
    const glm::dvec2 from_trim = glm::dvec2{quad} - glm::dvec2{pixels.trim.at} + (nearest ? nearest_bias : 0);

    const glm::ivec4 sides = pixels.trimmed_sides();
    const glm::ivec4 soft = placement.rotated ? glm::ivec4{sides.w, sides.x, sides.y, sides.z} : sides;
    return {
        .axes = glm::vec4{right * quad.z, down * quad.w},
        .corner = trim_corner + right * from_trim.x + down * from_trim.y,
        .page = static_cast<float>(placement.page),
        .inside = glm::vec4{glm::vec2{rect.at} + 0.5F, glm::vec2{rect.end()} - 0.5F},
        .flags = static_cast<float>(soft.x | soft.y << 1 | soft.z << 2 | soft.w << 3 | static_cast<int>(nearest) << 4),
        .size = pixels.bitmap.size,
        .to_quad = glm::dvec4{pixels.bitmap.size, -quad.x, -quad.y} / glm::dvec4{quad.z, quad.w, quad.z, quad.w}};
}

}  // namespace

void AtlasRegions::extend(const Layout& layout) {
    const std::size_t records = std::max<std::size_t>({layout.images.size(), layout.pages.size(), 1});
    table_.extend(records * record_texels, 2 * records * record_texels);
}

void AtlasRegions::set_image(const Layout& layout, std::uint32_t image) {
    const AtlasRegion region = region_of(layout, image);
    table_.write(image * record_texels, std::as_bytes(std::span{&region, 1}));
}

void AtlasRegions::set_page(const Binding& binding, std::uint32_t page) {
    const auto [texture, layer] = binding.of_page[page];
    const glm::vec4 texel{binding.textures[texture].size, layer, texture};
    table_.write(page * record_texels + region_texels, std::as_bytes(std::span{&texel, 1}));
}

}  // namespace batchwork
