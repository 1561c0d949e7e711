#pragma once

#include <batchwork/document.hpp>
#include <batchwork/renderer.hpp>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace demo {

struct Input {
    double seconds = 0;                  ///< Since the scene was opened, less the time spent paused.
    double step = 0;                     ///< Since the last update.
    glm::vec2 direction{};               ///< Of the arrow keys or WASD: -1, 0 or 1 on each axis.
    batchwork::View view{};              ///< As the window shows it, with the user's pan and zoom.
    std::optional<glm::vec2> pointer{};  ///< In the world. Unset over the HUD.
    glm::dvec2 pixel{};                  ///< Of the pointer, in `view`.
    bool clicked = false;                ///< The left button came up without having dragged.
    bool right_clicked = false;
    bool pressed = false;                      ///< The right button is down.
    std::span<const batchwork::Node> ended{};  ///< The nodes whose animation has just ended.
};

/// A switch that a scene is about.
struct Technique {
    const char* label;
    bool batchwork::Switches::*on;
};

/// One of the demo's scenes: a document, read from files or built in code, and what brings it to life.
/// As it stands, it plays the document's animations. Each screen's view is fitted to the window, and may be moved in
/// `update`.
class Show {
public:
    explicit Show(batchwork::Document shown) : document{std::move(shown)} {}
    virtual ~Show() = default;

    /// Once, when there is an OpenGL context. It stays current until the show is destroyed.
    virtual void use_gl(batchwork::GlLoader /*loader*/) {}
    /// Before each frame, unless the HUD holds the frame.
    virtual void update(const Input& /*input*/) {}
    /// After each update.
    virtual void draw_targets(batchwork::Renderer& /*renderer*/) {}
    /// For a show that keeps no scene: the frame to draw in place of the screen's.
    virtual batchwork::Canvas* paint() { return nullptr; }
    /// Dear ImGui widgets, inside the HUD.
    virtual void show_controls() {}
    /// Waits for what is still loading, before a screenshot.
    virtual void settle() {}
    /// Tells `auto` what is drawn together.
    virtual void teach(batchwork::Atlases& atlases) { document.teach(atlases); }
    /// The document's files have changed, and its screens were made anew.
    virtual void reloaded() {}

    batchwork::Screen& screen() { return document.screens[screen_index]; }

    batchwork::Document document;
    std::size_t screen_index = 0;
    std::string_view id;                                      ///< In the catalogue; empty for the user's own file.
    batchwork::Batching mode = batchwork::Batching::reorder;  ///< That it opens in.
    std::vector<Technique> techniques;                        ///< The HUD shows these, and what the frame costs.
};

}  // namespace demo
