#pragma once

#include <batchwork/overlay.hpp>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "app/viewpoint.hpp"
#include "scenes/show.hpp"

namespace demo {

/// What the window tells of one frame. The mouse and typed keys come through Dear ImGui.
struct WindowState {
    glm::ivec2 size{1280, 720};  ///< Of the framebuffer.
    double pixel_ratio = 1;
    double elapsed = 0;     ///< Seconds since the last frame.
    glm::vec2 direction{};  ///< Of the arrow keys or WASD.
    std::filesystem::path dropped{};
};

/// The demo, less its window. It needs an OpenGL and a Dear ImGui context.
class App {
public:
    App(batchwork::GlLoader loader, std::unique_ptr<Show> show, const batchwork::Settings& settings);
    App(const App&) = delete;
    App& operator=(const App&) = delete;

    /// Call between `ImGui::NewFrame` and `ImGui::Render`.
    void frame(const WindowState& window);

    /// Such as "Batchwork - shop - byKind - 3 draw calls".
    std::string title();

    Show& show() { return *show_; }
    batchwork::Renderer& renderer() { return renderer_; }
    batchwork::Overlay& overlay() { return overlay_; }

    bool vsync = true;

private:
    void adopt(std::unique_ptr<Show> show, batchwork::Settings settings);
    void follow_document();
    void open_other(const std::function<std::unique_ptr<Show>()>& make);
    void reload();
    void draw(const batchwork::View& view);
    void complain(const std::string& problem);

    void press(char32_t key);
    void follow_mouse(Input& input);
    void show_techniques();
    void show_controls();
    void turn_to_screen(std::size_t screen);

    batchwork::GlLoader loader_;
    batchwork::Renderer renderer_;
    batchwork::Overlay overlay_;
    std::unique_ptr<Show> show_;
    std::vector<std::string> scene_names_;  ///< The catalogue's, then the user's own file if one was opened.
    std::vector<std::string> screen_names_;
    std::filesystem::path own_file_;
    std::size_t scene_ = 0;
    std::size_t chosen_scene_ = 0;  ///< Opened at the start of the next frame.
    Viewpoint viewpoint_;
    double seconds_ = 0;
    std::size_t draw_calls_ = 0;
    std::string drawing_problem_;
    bool has_drawn_ = false;
    bool just_reloaded_ = false;
};

}  // namespace demo
