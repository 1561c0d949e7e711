#pragma once

#include <glm/vec2.hpp>
#include <optional>

#include "batchwork/color.hpp"

namespace batchwork {

struct Camera {
    /// The point of the world in the middle of the view. Unset, it is half the view's size in logical pixels.
    std::optional<glm::dvec2> center{};
    double zoom = 1;
};

/// Where and how a scene is seen.
struct View {
    glm::ivec2 size{1280, 720};  ///< In pixels of the framebuffer.
    Camera camera{};
    std::optional<Color> background = transparent;  ///< Unset, the frame is drawn over what is there.
    double pixel_ratio = 1;                         ///< Framebuffer pixels to a logical one: 2 on most HiDPI screens.

    glm::dvec2 center() const { return camera.center.value_or(glm::dvec2{size} / (2 * pixel_ratio)); }
    /// Framebuffer pixels to a unit of the world.
    double scale() const { return camera.zoom * pixel_ratio; }

    /// `pixel` is in the framebuffer, from its top left.
    glm::dvec2 to_world(glm::dvec2 pixel) const { return (pixel - glm::dvec2{size} / 2.0) / scale() + center(); }
    glm::dvec2 to_pixel(glm::dvec2 world) const { return (world - center()) * scale() + glm::dvec2{size} / 2.0; }
};

}  // namespace batchwork
