#include "formats/gallery.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <numeric>
#include <vector>

#include "base/access.hpp"
#include "batchwork/limits.hpp"
#include "scene/graph/scene_graph.hpp"

namespace batchwork {
namespace {

constexpr double gallery_spacing = 8;

/// Places `sizes` in order, wrapping them into rows of `width` like words, and returns the total height.
double fill_lines(std::span<const glm::dvec2> sizes, double width, std::vector<glm::dvec2>& places) {
    glm::dvec2 pen{gallery_spacing};
    double bottom = 0;
    for (std::size_t i = 0; i < sizes.size(); ++i) {
        if (pen.x + sizes[i].x > width) {
            pen = {gallery_spacing, bottom};
        }
        places[i] = pen;
        pen.x += sizes[i].x;
        bottom = std::max(bottom, pen.y + sizes[i].y);
    }
    return bottom;
}

/// Fills rows of `width`, taking `sizes` in `order`, which is from the tallest down, and returns the height.
/// Several rows may lie beside one tall image.
double fill_rows(std::span<const glm::dvec2> sizes, std::span<const std::size_t> order, double width,
                 std::vector<glm::dvec2>& places) {
    // The bottom right corners of the images that nothing lies below yet: stairs that rise to the right.
    std::vector<glm::dvec2> stairs;
    glm::dvec2 pen{gallery_spacing};
    double bottom = 0;
    for (const std::size_t index : order) {
        const glm::dvec2 size = sizes[index];
        while (!stairs.empty() && (pen.x + size.x > width || pen.y + size.y > stairs.back().y)) {
            pen.y = stairs.back().y;
            stairs.pop_back();
            pen.x = stairs.empty() ? gallery_spacing : stairs.back().x;
        }
        places[index] = pen;
        bottom = std::max(bottom, stairs.emplace_back(pen + size).y);
        pen.x += size.x;
    }
    return bottom;
}

}  // namespace

void lay_out_gallery(Screen& screen, std::span<const GalleryItem> gallery_items, Arrangement arrangement) {
    const glm::dvec2 least = View{}.size;
    std::vector<glm::dvec2> sizes;
    double area = 0;
    double width = least.x;
    double length = gallery_spacing;
    double tallest = 0;
    for (const GalleryItem& gallery_item : gallery_items) {
        const glm::dvec2 size =
            sizes.emplace_back(glm::dvec2{screen.scene.images().size(gallery_item.image)} + gallery_spacing);
        area += size.x * size.y;
        length += size.x;
        tallest = std::max(tallest, size.y + gallery_spacing);
        width = std::max(width, size.x + gallery_spacing);
    }
    width = std::max(width, std::ceil(std::sqrt(area * least.x / least.y)));

    std::vector<std::size_t> order(sizes.size());
    std::iota(order.begin(), order.end(), 0);
    const bool listed = arrangement == Arrangement::listed || length <= width;
    if (!listed) {
        std::ranges::sort(order, {}, [&](std::size_t i) { return std::pair{-sizes[i].y, i}; });
    }
    std::vector<glm::dvec2> places(sizes.size());
    const auto fill = [&] {
        return listed ? fill_lines(sizes, width, places) : fill_rows(sizes, order, width, places);
    };
    double bottom = fill();
    for (; bottom > std::max(tallest, width * least.y / least.x); bottom = fill()) {
        width = std::ceil(1.02 * width);
    }
    for (std::size_t i = 0; i < gallery_items.size(); ++i) {
        screen.scene.add_sprite(screen.scene.root(), gallery_items[i].image,
                                {.position = places[i], .blend = gallery_items[i].blend});
    }
    Access::impl(screen.scene)->has_invented_positions = true;
    const glm::dvec2 extent{width, std::max(bottom, least.y)};
    const double zoom = std::min(1.0, limits::side / std::max(extent.x, extent.y));
    screen.view.size = glm::round(extent * zoom);
    screen.view.camera = {extent / 2.0, zoom};
}

}  // namespace batchwork
