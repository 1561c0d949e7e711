#include "atlas/layout/compose.hpp"

#include <algorithm>
#include <glm/vector_relational.hpp>
#include <optional>

#include "image/bitmap.hpp"

namespace batchwork {

void compose_cell(const Layout& layout, std::uint32_t image, const Rect& part, const ComposeOptions& options,
                  Color* out, std::size_t stride) {
    const Pixels& pixels = *layout.images[image].pixels;
    if (pixels.is_group_picture()) {
        return;
    }
    const Placement& place = layout.placements[image];
    std::optional<Bitmap> straightened;
    if (pixels.bitmap.premultiplied && !options.premultiply) {
        straightened = with_straight_alpha(pixels.bitmap);
    }
    const Bitmap& source = straightened ? *straightened : pixels.bitmap;
    const Rect& trim = pixels.trim;

    // The source pixel of the part's corner, and the steps to the next along a row and down a column.
    const glm::ivec2 across = !place.rotated ? glm::ivec2{1, 0} : glm::ivec2{0, options.clockwise ? -1 : 1};
    const glm::ivec2 down = !place.rotated ? glm::ivec2{0, 1} : glm::ivec2{options.clockwise ? 1 : -1, 0};
    const glm::ivec2 lead = place.at - part.at;
    const glm::ivec2 first = trim.at + glm::ivec2{down.x < 0 ? trim.size.x - 1 : 0, across.y < 0 ? trim.size.y - 1 : 0};
    const glm::ivec2 corner = first - across * lead.x - down * lead.y;

    for (int y = 0; y < part.size.y; ++y, out += stride) {
        glm::ivec2 from = corner + down * y;
        for (int x = 0; x < part.size.x; ++x, from += across) {
            out[x] = source.at(std::clamp(from.x, 0, source.size.x - 1), std::clamp(from.y, 0, source.size.y - 1));
        }
        if (options.premultiply && !source.premultiplied) {
            premultiply({out, static_cast<std::size_t>(part.size.x)});
        }
    }
}

Rect part_of_cell(const Layout& layout, std::uint32_t image, const Rect& source) {
    const Pixels& pixels = *layout.images[image].pixels;
    const Placement& place = layout.placements[image];
    // A side that lies on the image's edge reaches through any gutter.
    const glm::ivec2 low =
        glm::mix(source.at, glm::ivec2{-limits::side}, glm::equal(source.at, {0, 0})) - pixels.trim.at;
    const glm::ivec2 high =
        glm::mix(source.end(), glm::ivec2{2 * limits::side}, glm::equal(source.end(), pixels.bitmap.size)) -
        pixels.trim.at;
    const glm::ivec2 offset = place.rotated ? glm::ivec2{pixels.trim.size.y - high.y, low.x} : low;
    return intersection(place.cell, {place.at + offset, rotated_if(place.rotated, high - low)});
}

Bitmap compose_page(const Layout& layout, std::span<const std::uint32_t> images, const ComposeOptions& options) {
    Bitmap page{layout.pages[layout.placements[images.front()].page].size, transparent};
    page.premultiplied = options.premultiply;
    for (const std::uint32_t image : images) {
        const Rect& cell = layout.placements[image].cell;
        compose_cell(layout, image, cell, options, &page.at(cell.at.x, cell.at.y), page.size.x);
    }
    return page;
}

}  // namespace batchwork
