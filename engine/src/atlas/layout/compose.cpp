#include "atlas/layout/compose.hpp"

#include <algorithm>
#include <optional>

#include "image/bitmap.hpp"

namespace batchwork {

void compose_cell(const Layout& layout, std::uint32_t image, const ComposeOptions& options, Color* out,
                  std::size_t stride) {
    const Pixels& pixels = *layout.images[image].pixels;
    const Placement& place = layout.placements[image];
    std::optional<Bitmap> straightened;
    if (pixels.bitmap.premultiplied && !options.premultiply) {
        straightened = with_straight_alpha(pixels.bitmap);
    }
    const Bitmap& source = straightened ? *straightened : pixels.bitmap;
    const Rect& trim = pixels.trim;

    // The source pixel of the cell's corner, and the steps to the next along a row and down a column.
    const glm::ivec2 across = !place.rotated ? glm::ivec2{1, 0} : glm::ivec2{0, options.clockwise ? -1 : 1};
    const glm::ivec2 down = !place.rotated ? glm::ivec2{0, 1} : glm::ivec2{options.clockwise ? 1 : -1, 0};
    const glm::ivec2 lead = place.at - place.cell.at;
    const glm::ivec2 first = trim.at + glm::ivec2{down.x < 0 ? trim.size.x - 1 : 0, across.y < 0 ? trim.size.y - 1 : 0};
    const glm::ivec2 corner = first - across * lead.x - down * lead.y;

    for (int y = 0; y < place.cell.size.y; ++y, out += stride) {
        glm::ivec2 from = corner + down * y;
        for (int x = 0; x < place.cell.size.x; ++x, from += across) {
            out[x] = source.at(std::clamp(from.x, 0, source.size.x - 1), std::clamp(from.y, 0, source.size.y - 1));
        }
        if (options.premultiply && !source.premultiplied) {
            premultiply({out, static_cast<std::size_t>(place.cell.size.x)});
        }
    }
}

Bitmap compose_page(const Layout& layout, std::span<const std::uint32_t> images, const ComposeOptions& options) {
    Bitmap page{layout.pages[layout.placements[images.front()].page].size, transparent};
    page.premultiplied = options.premultiply;
    for (const std::uint32_t image : images) {
        const glm::ivec2 at = layout.placements[image].cell.at;
        compose_cell(layout, image, options, &page.at(at.x, at.y), page.size.x);
    }
    return page;
}

}  // namespace batchwork
