#include "atlas/layout/layout.hpp"

#include <algorithm>
#include <glm/common.hpp>
#include <glm/vector_relational.hpp>
#include <tuple>

namespace batchwork {
namespace {

/// The minimum that OpenGL 3.3 guarantees.
constexpr std::size_t layers_per_array = 256;

Binding bind_pages(const Layout& layout, bool as_arrays) {
    Binding binding;
    binding.textures.resize(layout.pages.size());
    binding.layer_of_page.resize(layout.pages.size());
    std::vector<std::uint32_t> texture_of_page(layout.pages.size());
    std::uint32_t open_array = no_index;
    for (std::uint32_t page = 0; page < layout.pages.size(); ++page) {
        if (!layout.pages[page].in_use()) {
            continue;
        }
        const bool in_array = as_arrays && !layout.pages[page].own && layout.strategy.kind != Strategy::Kind::none;
        if (in_array && (open_array == no_index || binding.textures[open_array].pages.size() == layers_per_array)) {
            open_array = page;
        }
        texture_of_page[page] = in_array ? open_array : page;
        Texture& texture = binding.textures[texture_of_page[page]];
        binding.textures_in_use += texture.pages.empty() ? 1 : 0;
        binding.layered = binding.layered || !texture.pages.empty();
        binding.layer_of_page[page] = texture.pages.size();
        texture.pages.push_back(page);
        texture.size = glm::max(texture.size, layout.pages[page].size);
    }

    binding.texture_of_image.resize(layout.images.size());
    std::vector<bool> holds_nearest(layout.pages.size());
    for (std::uint32_t image = 0; image < layout.images.size(); ++image) {
        const Placement& place = layout.placements[image];
        if (place.page == no_index) {
            continue;
        }
        const std::uint32_t texture = binding.texture_of_image[image] = texture_of_page[place.page];
        if (layout.images[image].options->filter == Filter::nearest) {
            holds_nearest[texture] = true;
        } else {
            binding.textures[texture].nearest = false;
        }
        const Rect rect = layout.rect_of(image);
        const bool surrounded =
            glm::all(glm::greaterThan(glm::min(rect.at - place.cell.at, place.cell.end() - rect.end()), {0, 0}));
        binding.clamps_in_shader = binding.clamps_in_shader || (!surrounded && !layout.pages[place.page].own) ||
                                   (holds_nearest[texture] && !binding.textures[texture].nearest);
    }
    return binding;
}

}  // namespace

std::vector<std::vector<std::uint32_t>> Layout::cells_by_page() const {
    std::vector<std::vector<std::uint32_t>> cells(pages.size());
    for (std::uint32_t image = 0; image < placements.size(); ++image) {
        if (placements[image].page != no_index) {
            cells[placements[image].page].push_back(image);
        }
    }
    const auto corner = [&](std::uint32_t image) { return std::tie(placements[image].at.y, placements[image].at.x); };
    for (std::vector<std::uint32_t>& on_page : cells) {
        std::ranges::sort(on_page, {}, [&](std::uint32_t image) { return std::pair{corner(image), image}; });
        on_page.erase(std::ranges::unique(on_page, {}, corner).begin(), on_page.end());
    }
    return cells;
}

void Layout::adopt(ImageList list) {
    images = std::move(list);
    placements.resize(images.size());
    options.rotate = options.rotate && std::ranges::none_of(images, [](const ImageEntry& image) {
                         return image && image.pixels->is_gpu_drawn();
                     });
}

void Layout::bind() {
    separate = bind_pages(*this, false);
    arrays = bind_pages(*this, true);
}

std::size_t Layout::bytes_of(const Texture& texture) const {
    std::size_t texels = 0;
    for (int level = 0; level <= options.mipmaps && std::max(texture.size.x, texture.size.y) >> level != 0; ++level) {
        texels += area_of(glm::max(texture.size >> level, 1));
    }
    return texels * texture.pages.size() * sizeof(Color);
}

std::size_t Layout::resident_bytes(std::span<const Image> shown, const Switches& switches) const {
    const Binding& bound = binding(switches);
    std::vector<bool> counted(bound.textures.size());
    std::size_t bytes = 0;
    for (const Image image : shown) {
        if (contains(images, image) && !counted[bound.texture_of_image[image.index]]) {
            counted[bound.texture_of_image[image.index]] = true;
            bytes += bytes_of(bound.textures[bound.texture_of_image[image.index]]);
        }
    }
    return bytes;
}

LayoutStats Layout::describe(const Switches& switches) const {
    LayoutStats stats;
    std::size_t page_area = 0;
    for (const Texture& texture : binding(switches).textures) {
        stats.pages += texture.pages.size();
        stats.bytes += bytes_of(texture);
        page_area += area_of(texture.size) * texture.pages.size();
    }
    std::size_t packed_area = 0;
    for (const std::vector<std::uint32_t>& on_page : cells_by_page()) {
        for (const std::uint32_t image : on_page) {
            const Page& page = pages[placements[image].page];
            packed_area += area_of(page.own ? page.size : rect_of(image).size);
        }
    }
    std::size_t placed = 0;
    for (const Placement& place : placements) {
        if (place.page != no_index) {
            stats.update_bytes += area_of(pages[place.page].size) * sizeof(Color);
            ++placed;
        }
    }
    if (placed != 0) {
        stats.permille = 1000 * packed_area / page_area;
        stats.update_bytes /= placed;
    }
    return stats;
}

}  // namespace batchwork
