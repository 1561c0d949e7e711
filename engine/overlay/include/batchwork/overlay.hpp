#pragma once

#include <batchwork/recording.hpp>
#include <batchwork/renderer.hpp>
#include <batchwork/scene.hpp>
#include <cstddef>
#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace batchwork {

/// What the HUD shows. The user changes it by clicking, and the application may at any time.
struct OverlayOptions {
    bool open = true;  ///< Closed, `Overlay::render` is `Renderer::render`.
    bool paused = false;
    Inspection::Paint paint = Inspection::Paint::picture;
    std::string panel{};  ///< One of `Overlay::panels()`; empty for the strategy table.

    /// Running frames that show new images are taught to `auto`. Turn it off if the application teaches its own.
    bool teach_auto = true;
    /// Each frame waits for the work that is otherwise left to other threads and later frames: for screenshots.
    bool wait = false;
    /// Files that captures and exports must not replace.
    std::vector<std::filesystem::path> inputs{};
    /// The application's own Dear ImGui widgets, shown above the HUD's.
    std::function<void()> controls{};
};

/// The HUD. It needs a Dear ImGui context with the OpenGL 3 backend, and leaves that context's style as it was.
/// The renderer and both contexts must outlive it.
class Overlay {
public:
    Overlay(Renderer& renderer, GlLoader loader, OverlayOptions options = {});
    Overlay(Overlay&&) noexcept;
    Overlay& operator=(Overlay&&) noexcept;
    ~Overlay();

    /// Call in place of `Renderer::render`, between `ImGui::NewFrame` and `ImGui::Render`. Draws the scene and adds
    /// the HUD's windows, whose own draws are not counted. The scene is edited only by advice that the user applies.
    const FrameStats& render(Scene& scene, const View& view);
    /// The same for a frame that the application has recorded.
    const FrameStats& render(const Recording& frame);

    OverlayOptions& options();
    static std::vector<std::string> panels();

    /// Whether the HUD is holding one frame. The application may then stop its own clock.
    bool holding() const;

    /// Settings to edit. They become the renderer's once a worker thread has made their pages, so no frame stalls.
    Settings& next_settings();

    /// Shows a message: news for a few seconds, a problem until the next message or a click. No news clears it.
    void tell(std::string news);
    void warn(std::string problem);

    /// For `controls`: a drop-down list that shows names in any script, as typed. True if `chosen` has changed.
    bool choose(const char* label, std::span<const std::string> names, std::size_t& chosen);

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace batchwork
