#include "formats/gallery.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

#include "batchwork/limits.hpp"

namespace batchwork {

void lay_out_apart(Screen& screen, std::span<const Exhibit> exhibits) {
    constexpr double spacing = 8;
    const Images& images = screen.scene.images();
    const glm::dvec2 least = View{}.size;
    double area = 0;
    double width = least.x;
    for (const Exhibit& exhibit : exhibits) {
        const glm::dvec2 size = glm::dvec2{images.size(exhibit.image)} + spacing;
        area += size.x * size.y;
        width = std::max(width, size.x + spacing);
    }
    // Rows of mixed heights are about two thirds full.
    width = std::max(width, std::ceil(std::sqrt(1.5 * area * least.x / least.y)));

    glm::dvec2 pen{spacing};
    double bottom = 0;
    for (const Exhibit& exhibit : exhibits) {
        const glm::dvec2 size = glm::dvec2{images.size(exhibit.image)} + spacing;
        if (pen.x + size.x > width) {
            pen = {spacing, bottom};
        }
        screen.scene.add_sprite(screen.scene.root(), exhibit.image, {.position = pen, .blend = exhibit.blend});
        pen.x += size.x;
        bottom = std::max(bottom, pen.y + size.y);
    }
    const glm::dvec2 extent{width, std::max(bottom, least.y)};
    const double zoom = std::min(1.0, limits::side / std::max(extent.x, extent.y));
    screen.view.size = glm::round(extent * zoom);
    screen.view.camera = {extent / 2.0, zoom};
}

}  // namespace batchwork
