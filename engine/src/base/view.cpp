#include "batchwork/view.hpp"

#include <algorithm>

#include "base/fail.hpp"
#include "base/transform.hpp"

namespace batchwork {
namespace {

Transform camera_of(const View& view) {
    const Viewport area = view.area();
    return Transform::of(glm::dvec2{area.at} + glm::dvec2{area.size} / 2.0, -view.camera.rotation,
                         glm::dvec2{view.scale()});
}

}  // namespace

glm::dvec2 View::to_world(glm::dvec2 pixel) const {
    return camera_of(*this).inverse()(pixel) + center();
}

glm::dvec2 View::to_pixel(glm::dvec2 world) const {
    return camera_of(*this)(world - center());
}

View letterbox(glm::ivec2 framebuffer, glm::ivec2 logical, Scaling scaling) {
    if (std::min(logical.x, logical.y) <= 0) {
        fail("the logical size is {}x{}; both sides must be above 0", logical.x, logical.y);
    }
    const glm::dvec2 room = glm::dvec2{glm::max(framebuffer, 1)} / glm::dvec2{logical};
    const double fit = std::min(room.x, room.y);
    const double scale = scaling == Scaling::whole && fit >= 1 ? std::floor(fit) : fit;
    const glm::ivec2 size = glm::round(glm::dvec2{logical} * scale);
    return {.size = framebuffer,
            .pixel_ratio = scale,
            .viewport = Viewport{(framebuffer - size) / 2, size},
            .bars = Color{0, 0, 0}};
}

}  // namespace batchwork
