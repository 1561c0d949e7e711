#pragma once

#include <batchwork/document.hpp>
#include <batchwork/renderer.hpp>
#include <optional>
#include <string_view>

namespace demo {

struct Input {
    double seconds = 0;                  ///< Since the scene was opened, less the time spent paused.
    double step = 0;                     ///< Since the last update.
    glm::vec2 direction{};               ///< Of the arrow keys or WASD: -1, 0 or 1 on each axis.
    std::optional<glm::vec2> pointer{};  ///< In the world. Unset over the HUD.
    bool pressed = false;                ///< The right button is down; the left one pans.
};

/// One of the demo's scenes: a document, read from files or built in code, and what brings it to life.
/// As it stands, it shows a document still. Each screen's view is fitted to the window, and may be moved in `update`.
class Show {
public:
    explicit Show(batchwork::Document shown) : document{std::move(shown)} {}
    virtual ~Show() = default;

    /// Before each frame, unless the HUD holds the frame.
    virtual void update(const Input& /*input*/) {}
    /// Dear ImGui widgets, inside the HUD.
    virtual void show_controls() {}
    /// After the frame, such as for a minimap. `main` is the view that the frame had.
    virtual void draw_extra_views(batchwork::Renderer& /*renderer*/, const batchwork::View& /*main*/) {}
    /// Tells `auto` what is drawn together.
    virtual void teach(batchwork::Atlases& atlases) { document.teach(atlases); }
    /// The document's files have changed, and its screens were made anew.
    virtual void reloaded() {}

    batchwork::Screen& screen() { return document.screens[screen_index]; }

    batchwork::Document document;
    std::size_t screen_index = 0;
    std::string_view id;  ///< In the catalogue; empty for the user's own file.
};

}  // namespace demo
