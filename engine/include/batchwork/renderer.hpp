#pragma once

#include <cstddef>
#include <cstdint>
#include <glm/vec2.hpp>
#include <memory>
#include <optional>
#include <string>

#include "batchwork/api.hpp"
#include "batchwork/atlases.hpp"
#include "batchwork/bitmap.hpp"
#include "batchwork/canvas.hpp"
#include "batchwork/recording.hpp"
#include "batchwork/scene.hpp"
#include "batchwork/settings.hpp"
#include "batchwork/stats.hpp"
#include "batchwork/view.hpp"

namespace batchwork {

using GlFunction = void (*)();
/// Such as `glfwGetProcAddress` or `eglGetProcAddress`.
using GlLoader = GlFunction (*)(const char* name);

/// Ways to look into a frame. They change what is shown, never what is counted.
struct Inspection {
    enum class Paint : std::uint8_t {
        picture,
        batches,   ///< Each draw call is washed with its `batch_color`.
        overdraw,  ///< Each quad adds heat, from dark red through yellow to white.
    };

    Paint paint = Paint::picture;
    std::size_t draws = SIZE_MAX;  ///< Only the first so many draw calls are made.
    int from_x = 0;                ///< Pixels left of this column are left alone.
    bool time_gpu = false;         ///< Feeds `Renderer::gpu_ms`.
};

BATCHWORK_API Color batch_color(std::size_t batch);

/// Draws scenes with the OpenGL 3.3 core context that is current when it is made, which must be current whenever it
/// is used or destroyed. It draws into the bound framebuffer, and by default leaves OpenGL's state as it found it.
class BATCHWORK_API Renderer {
public:
    /// Throws `DeviceError` without such a context.
    explicit Renderer(GlLoader loader, Settings settings = {});
    Renderer(Renderer&&) noexcept;
    Renderer& operator=(Renderer&&) noexcept;
    ~Renderer();

    /// Changes take effect in the next frame.
    Settings& settings();
    /// The pages that this renderer draws these images from.
    Atlases& atlases(const Images& images);

    /// The result lasts until the next frame is drawn.
    const FrameStats& render(const Scene& scene, const View& view, const Inspection& inspection = {});
    /// Draws what the canvas holds, and clears it, even if it throws.
    const FrameStats& render(Canvas& canvas, const View& view, const Inspection& inspection = {});
    /// Draws into an image from `Images::add_target`, whose size takes the place of the view's.
    const FrameStats& render_to(Image target, const Scene& scene, View view = {});
    /// Likewise, and clears the canvas.
    const FrameStats& render_to(Image target, Canvas& canvas, View view = {});
    /// Draws a recorded frame, under any settings.
    const FrameStats& render(const Recording& frame, const Settings& settings, const Inspection& inspection = {});

    /// Draws off screen and returns the picture, premultiplied.
    Bitmap snapshot(const Scene& scene, const View& view);
    Bitmap snapshot(const Recording& frame, const Settings& settings);
    /// Reads the bound framebuffer.
    Bitmap read_pixels(glm::ivec2 size);

    /// Of the last frame drawn.
    const FrameStats& stats() const;
    /// Of the latest timed frame that the GPU has finished.
    std::optional<double> gpu_ms() const;

    /// The driver's name for the device.
    const std::string& device() const;
    /// The highest `Settings::textures` that the device takes.
    int max_textures() const;
    /// The longest side of an image or a page on this device. Pages are made no larger, whatever the settings ask.
    int max_texture_size() const;

    /// By default each frame reads OpenGL's state and puts it back, and those reads can stall a threaded driver. A
    /// host that sets all the state that it needs before drawing, or draws nothing itself, can turn that off. Then only
    /// the framebuffer binding is kept.
    void set_restores_state(bool restores);

private:
    class Pipeline;
    std::unique_ptr<Pipeline> pipeline_;
};

}  // namespace batchwork
