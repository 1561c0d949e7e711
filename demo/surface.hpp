#pragma once

#include <batchwork/renderer.hpp>
#include <memory>
#include <optional>
#include <string>

#include "app/app.hpp"

namespace demo {

/// Where the demo draws. It owns the OpenGL context, and feeds the Dear ImGui context, which must outlive it.
class Surface {
public:
    virtual ~Surface() = default;

    virtual batchwork::GlLoader loader() const = 0;
    /// Unset once the user has closed it.
    virtual std::optional<WindowState> begin_frame() = 0;
    virtual void present(const std::string& title, bool vsync) = 0;
};

/// `size` is in logical pixels, each of which is `scale` real ones; by default, as many as the monitor says.
/// Both throw `DeviceError`.
std::unique_ptr<Surface> open_window(glm::ivec2 size, std::optional<int> scale);
std::unique_ptr<Surface> open_offscreen(glm::ivec2 size, int scale);

}  // namespace demo
