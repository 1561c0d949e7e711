#include "app/viewpoint.hpp"

#include <algorithm>
#include <glm/common.hpp>

namespace demo {
namespace {

using namespace batchwork;

/// Scales a view's pixels about the origin, then moves them by `shift`. It shows what it showed.
View resized(View view, double scale, glm::dvec2 shift) {
    view.camera.center = view.center();
    view.pixel_ratio *= scale;
    if (view.viewport) {
        // Rounding the corners, not the size, keeps neighbours touching.
        const glm::ivec2 at = glm::round(shift + scale * glm::dvec2{view.viewport->at});
        const glm::ivec2 end = glm::round(shift + scale * glm::dvec2{view.viewport->at + view.viewport->size});
        view.viewport = {at, glm::max(end - at, 1)};
    }
    return view;
}

}  // namespace

View Viewpoint::apply(const View& own, glm::ivec2 size, const std::optional<Letterbox>& box) const {
    const glm::dvec2 fit = glm::dvec2{glm::max(size, 1)} / glm::dvec2{own.size};
    double scale = std::min(fit.x, fit.y);
    glm::dvec2 shift = (glm::dvec2{size} - scale * glm::dvec2{own.size}) / 2.0;
    if (box) {
        const View before = letterbox(own.size, box->size, box->scaling);
        const View after = letterbox(size, box->size, box->scaling);
        scale = after.pixel_ratio / before.pixel_ratio;
        shift = glm::dvec2{after.area().at} - scale * glm::dvec2{before.area().at};
    }

    View view = resized(own, scale, shift);
    view.size = size;
    view.camera.center = own.center() + offset_;
    view.camera.zoom *= zoom_;
    for (View& inset : view.insets) {
        // Where the view fills the window, an inset stays as near to each edge as it was.
        const glm::dvec2 along = glm::dvec2{inset.area().at} / glm::dvec2{glm::max(own.size - inset.area().size, 1)};
        inset = resized(inset, scale, own.viewport ? shift : 2.0 * shift * glm::clamp(along, 0.0, 1.0));
    }
    return view;
}

void Viewpoint::drag(const View& shown, glm::dvec2 pixels) {
    offset_ -= shown.to_world(pixels) - shown.to_world({0, 0});
}

void Viewpoint::zoom(const View& shown, glm::dvec2 pixel, double factor) {
    constexpr double most = 256;
    const double next = std::clamp(zoom_ * factor, 1 / most, most);
    offset_ += (shown.to_world(pixel) - shown.center()) * (1 - zoom_ / next);
    zoom_ = next;
}

}  // namespace demo
