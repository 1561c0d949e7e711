#include "atlas/layout/layout.hpp"

#include <algorithm>
#include <glm/common.hpp>
#include <tuple>

namespace batchwork {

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

void Layout::resize_images(std::size_t count) {
    const auto resize = [count](auto&... by_image) { (by_image.resize(count), ...); };
    resize(images, placements, separate.texture_of_image, arrays.texture_of_image);
}

std::size_t Layout::reserve_room() {
    const auto reserve = [](std::size_t count, auto&... lists) { (lists.reserve(2 * count), ...); };
    reserve(images.size(), images, placements, separate.texture_of_image, arrays.texture_of_image, edited_images);
    reserve(pages.size(), pages, separate.textures, separate.of_page, arrays.textures, arrays.of_page, edited_pages);
    // Making the links for every image now leaves none to be made by the first edit.
    edited_images.resize(images.size());
    edited_pages.resize(pages.size());
    return images.capacity();
}

std::uint32_t Layout::add_page(Page page) {
    const std::uint32_t number = free_pages.empty() ? pages.size() : free_pages.extract(free_pages.begin()).value();
    (number < pages.size() ? pages[number] : pages.emplace_back()) = std::move(page);
    return number;
}

void Layout::free_page(std::uint32_t page) {
    pages[page] = {};
    free_pages.insert(page);
}

void Layout::count_on_page(std::uint32_t image, int step) {
    const Placement& place = placements[image];
    const Rect rect = rect_of(image);
    const glm::ivec2 thinnest_gutter = glm::min(rect.at - place.cell.at, place.cell.end() - rect.end());
    Page::Counts& counts = pages[place.page].counts;
    (images[image].options->filter == Filter::nearest ? counts.nearest : counts.linear) += step;
    counts.without_gutter += std::min(thinnest_gutter.x, thinnest_gutter.y) <= 0 ? step : 0;
}

void Layout::bind() {
    const auto for_each_placed = [&](const auto& visit) {
        for (std::uint32_t image = 0; image < images.size(); ++image) {
            if (placements[image].page != no_index) {
                visit(image);
            }
        }
    };
    for (Page& page : pages) {
        page.counts = {};
    }
    for_each_placed([&](std::uint32_t image) { count_on_page(image, 1); });
    separate = {pages, Arrays::none};
    arrays = {pages, strategy.kind == Strategy::Kind::none ? Arrays::none
                     : needs_one_array                     ? Arrays::one
                                                           : Arrays::by_size};
    resize_images(images.size());
    for_each_placed([&](std::uint32_t image) {
        separate.texture_of_image[image] = separate.of_page[placements[image].page].texture;
        arrays.texture_of_image[image] = arrays.of_page[placements[image].page].texture;
    });
    bound_at = close_version();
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
        stats.pages += texture.pages.size() - std::ranges::count(texture.pages, no_index);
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
