#pragma once

#include <batchwork/advice.hpp>
#include <batchwork/document.hpp>
#include <batchwork/recording.hpp>
#include <batchwork/renderer.hpp>
#include <batchwork/scene.hpp>
#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace batchwork {

/// What the HUD shows. The user changes it by clicking, and the application may at any time.
struct OverlayOptions {
    bool open = true;  ///< Closed and not paused, `Overlay::render` goes straight to the renderer.
    bool paused = false;
    Inspection::Paint paint = Inspection::Paint::picture;
    std::string panel{};  ///< One of `Overlay::panels()`; empty for the strategy table.

    /// Real pixels to one of the HUD's. Unset, it is the view's `pixel_ratio`.
    std::optional<double> scale{};
    /// Each frame waits for the work that is otherwise left to other threads and later frames: for screenshots.
    bool wait = false;
    /// What the scene was read from, if anything: it can then be exported as an atlas. It must outlive its use here.
    const Document* document = nullptr;
    /// The application's own Dear ImGui widgets, shown above the HUD's.
    std::function<void()> controls{};
    /// What the advice panel may suggest. It also keeps within what the device can do.
    AdviceLimits advice_limits{};
};

/// The HUD. It needs a Dear ImGui context with the OpenGL 3 backend, and leaves that context's style as it was.
/// The renderer and both contexts must outlive it.
/// Unless the application teaches `auto` itself, the open HUD teaches it the running frames that show new images.
class Overlay {
public:
    Overlay(Renderer& renderer, GlLoader loader, OverlayOptions options = {});
    Overlay(Overlay&&) noexcept;
    Overlay& operator=(Overlay&&) noexcept;
    ~Overlay();

    /// Call in place of `Renderer::render`, once between `ImGui::NewFrame` and `ImGui::Render`. Draws the scene and
    /// adds the HUD's windows, whose own draws are not counted. Only advice that the user applies edits the scene.
    const FrameStats& render(Scene& scene, const View& view);
    /// The same for a frame that the application has recorded.
    const FrameStats& render(const Recording& frame);
    /// The same for what a canvas holds, which is then cleared.
    const FrameStats& render(Canvas& canvas, const View& view);

    OverlayOptions& options();
    static std::vector<std::string> panels();

    /// Whether the HUD is holding one frame. The application may then stop its own clock.
    bool holding() const;
    /// The next frame takes the place of the held one: for an application whose camera the user moves meanwhile.
    void retake();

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
