#pragma once

#include <climits>
#include <glm/vec2.hpp>
#include <optional>
#include <vector>

#include "batchwork/api.hpp"
#include "batchwork/color.hpp"

namespace batchwork {

struct Camera {
    /// The point of the world in the middle of the viewport. Unset, it is half the viewport's size in logical pixels.
    std::optional<glm::dvec2> center{};
    double zoom = 1;
    double rotation = 0;  ///< Radians, clockwise; the world seems to turn the other way.
};

/// A part of the framebuffer, in its pixels from the top left.
struct Viewport {
    glm::ivec2 at{};
    glm::ivec2 size{};

    bool operator==(const Viewport&) const = default;
};

/// Where and how a scene is seen.
struct BATCHWORK_API View {
    glm::ivec2 size{1280, 720};  ///< Of the framebuffer, in pixels.
    Camera camera{};
    std::optional<Color> background = transparent;  ///< Unset, the frame is drawn over what is there.
    double pixel_ratio = 1;                         ///< Framebuffer pixels to a logical one: 2 on most HiDPI screens.
    std::optional<Viewport> viewport{};             ///< Unset, it is the whole framebuffer.
    std::optional<Color> bars{};                    ///< Fills the framebuffer outside the viewport.
    /// Puts sprites on whole pixels, in such a way that two still ones keep their distance as the camera creeps.
    bool snap_to_pixels = false;
    /// Only the layers from `x` to `y` are drawn.
    glm::ivec2 layers{INT_MIN, INT_MAX};
    /// Further views of the same scene, drawn over this one in the same frame and the same draw calls: a minimap, or a
    /// second player's half. Each uses its viewport, camera, pixel ratio, snapping and layers; its background is
    /// blended.
    std::vector<View> insets{};

    Viewport area() const { return viewport.value_or(Viewport{{0, 0}, size}); }
    glm::dvec2 center() const { return camera.center.value_or(glm::dvec2{area().size} / (2 * pixel_ratio)); }
    /// Framebuffer pixels to a unit of the world.
    double scale() const { return camera.zoom * pixel_ratio; }
    /// `pixel` is in the framebuffer, from its top left.
    glm::dvec2 to_world(glm::dvec2 pixel) const;
    glm::dvec2 to_pixel(glm::dvec2 world) const;
};

enum class Scaling : std::uint8_t { any, whole };

/// A view that shows `logical` pixels as large as the framebuffer allows, centred between black bars.
/// `Scaling::whole` scales by whole numbers only, for as long as the framebuffer is large enough.
BATCHWORK_API View letterbox(glm::ivec2 framebuffer, glm::ivec2 logical, Scaling scaling = Scaling::any);

}  // namespace batchwork
