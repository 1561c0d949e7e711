#include "app/viewpoint.hpp"

#include <algorithm>
#include <glm/common.hpp>

namespace demo {

batchwork::View Viewpoint::apply(const batchwork::View& own, glm::ivec2 size, double pixel_ratio) const {
    const glm::dvec2 fit = glm::dvec2{size} / glm::dvec2{own.size};
    const double scale = std::min(fit.x, fit.y);
    batchwork::View view = own;
    if (own.viewport) {
        const glm::dvec2 margin = (glm::dvec2{size} - scale * glm::dvec2{own.size}) / 2.0;
        view.viewport = {glm::round(margin + scale * glm::dvec2{own.viewport->at}),
                         glm::max(glm::round(scale * glm::dvec2{own.viewport->size}), 1.0)};
    }
    view.size = size;
    view.pixel_ratio = pixel_ratio;
    view.camera.center = own.center() + offset_;
    view.camera.zoom = own.scale() * scale * zoom_ / pixel_ratio;
    return view;
}

void Viewpoint::drag(const batchwork::View& shown, glm::dvec2 pixels) {
    offset_ -= shown.to_world(pixels) - shown.to_world({0, 0});
}

void Viewpoint::zoom(const batchwork::View& shown, glm::dvec2 pixel, double factor) {
    constexpr double most = 256;
    const double next = std::clamp(zoom_ * factor, 1 / most, most);
    offset_ += (shown.to_world(pixel) - shown.center()) * (1 - zoom_ / next);
    zoom_ = next;
}

}  // namespace demo
