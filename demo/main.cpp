#include <fmt/format.h>
#include <imgui.h>
#include <imgui_impl_opengl3.h>

#include <algorithm>
#include <batchwork/batchwork.hpp>
#include <chrono>
#include <future>

#include "scenes/catalogue.hpp"
#include "support/setting_options.hpp"
#include "surface.hpp"

namespace demo {
namespace {

using namespace batchwork;
using Clock = std::chrono::steady_clock;

double ms_since(Clock::time_point start) {
    return std::chrono::duration<double, std::milli>{Clock::now() - start}.count();
}

struct GuiContext {
    GuiContext() {
        ImGui::CreateContext();
        ImGui::GetIO().IniFilename = nullptr;
    }
    ~GuiContext() { ImGui::DestroyContext(); }
};

struct GuiBackend {
    GuiBackend() {
        if (!ImGui_ImplOpenGL3_Init("#version 330 core")) {
            throw DeviceError{"no usable OpenGL: Dear ImGui cannot load it; install libGL (libgl1 on Debian)"};
        }
    }
    ~GuiBackend() { ImGui_ImplOpenGL3_Shutdown(); }
};

void draw_frame(App& app, const WindowState& state) {
    ImGui_ImplOpenGL3_NewFrame();
    ImGui::NewFrame();
    app.frame(state);
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

class Demo {
public:
    explicit Demo(support::Command& command) : options_{command, Batching::reorder} {
        std::vector<std::string> scenes(catalogue().size());
        std::ranges::transform(catalogue(), scenes.begin(), &CatalogueEntry::id);
        command.option("INPUT", input_, "A file or a folder of images, to show in place of the demo's own scenes");
        command.choice("--scene", scene_, scenes, "Which of the demo's own scenes to open");
        command.option("--screen", screen_, "The screen to show (default: the first)");
        command.option("--frames", frames_, 1, 100'000'000, "Leave after so many frames, each 1/60 s of the scene");
        command.option("--screenshot", screenshot_, "Save the last frame to this PNG, and leave");
        command.choice("--panel", panel_, Overlay::panels(), "The panel of the HUD to open");
        command.choice("--paint", paint_, {"picture", "batches", "overdraw"}, "Tint by batch, or show overdraw");
        command.flag("--no-hud", no_hud_, "Start with the HUD closed");
        command.flag("--no-vsync", no_vsync_, "Start with vsync off");
        command.option("--width", width_, 64, 7680, "Of the window, in logical pixels (default 1280)");
        command.option("--height", height_, 64, 4320, "Of the window, in logical pixels (default 720)");
        command.option("--scale", scale_, 1, 4, "Real pixels to a logical one (default: as the monitor says)");
    }

    int run() {
        // The files are read while the driver starts.
        std::future<std::unique_ptr<Show>> reading = std::async(std::launch::async, [&] { return open_show(); });
        const GuiContext gui;
        const glm::ivec2 size{width_.value_or(1280), height_.value_or(720)};
        std::unique_ptr<Surface> surface;
        std::string no_window;
        try {
            surface = open_window(size, scale_);
        } catch (const DeviceError& error) {
            no_window = error.what();
        }
        std::unique_ptr<Show> show = reading.get();
        Settings settings = options_.settings_for(show->document);
        settings.batching = options_.names_mode() ? settings.batching : show->mode;
        if (!surface) {
            surface = open_offscreen(size, scale_.value_or(1));
            screenshot_ = screenshot_.empty() ? "batchwork-demo.png" : screenshot_;
        }
        const GuiBackend backend;
        App app{surface->loader(), std::move(show), settings};
        set_up(app);
        if (!no_window.empty()) {
            fmt::print("There is no window ({}), so the demo draws off screen.\n\n", no_window);
        }
        play(app, *surface);
        if (!no_window.empty() && app.show().paint() == nullptr) {
            const Document& document = app.show().document;
            Atlases atlases{document.images};
            app.show().teach(atlases);
            fmt::print("\n{}", to_table(compare(document, atlases, settings, options_.advice_limits())));
        }
        if (saved_) {
            fmt::print("\nSaved a screenshot to {}\n", utf8_of(std::filesystem::absolute(path_from_utf8(screenshot_))));
        }
        return 0;
    }

private:
    std::unique_ptr<Show> open_show() const {
        if (!input_.empty() && !scene_.empty()) {
            throw Error{"give either an INPUT or --scene, not both"};
        }
        std::unique_ptr<Show> show = input_.empty() ? open_scene(scene_.empty() ? catalogue().front().id : scene_)
                                                    : std::make_unique<Show>(support::open_input(input_));
        show->screen_index = &show->document.screen(screen_) - show->document.screens.data();
        return show;
    }

    void set_up(App& app) const {
        OverlayOptions& hud = app.overlay().options();
        hud.open = !no_hud_;
        hud.panel = panel_;
        hud.advice_limits = options_.advice_limits();
        hud.paint = paint_ == "batches"    ? Inspection::Paint::batches
                    : paint_ == "overdraw" ? Inspection::Paint::overdraw
                                           : Inspection::Paint::picture;
        app.vsync = !no_vsync_;
    }

    void play(App& app, Surface& surface) {
        const std::optional<int> frames = frames_ || screenshot_.empty() ? frames_ : 30;
        std::vector<double> frame_ms;
        double first_frame_ms = 0;
        while (!frames || std::ssize(frame_ms) < *frames) {
            const Clock::time_point start = Clock::now();
            std::optional<WindowState> state = surface.begin_frame();
            if (!state) {
                return;
            }
            state->elapsed = frames ? 1.0 / 60 : state->elapsed;
            draw_frame(app, *state);
            surface.present(app.title(), app.vsync);
            if (frames) {
                first_frame_ms = frame_ms.empty() ? ms_since(started_) : first_frame_ms;
                frame_ms.push_back(ms_since(start));
            }
        }
        if (!screenshot_.empty()) {
            save_screenshot(app, surface);
        }
        const auto median = frame_ms.begin() + std::ssize(frame_ms) / 2;
        std::ranges::nth_element(frame_ms, median);
        fmt::print("{}\nThe first frame came after {:.0f} ms; the median of {} took {:.1f} ms on {}\n", app.title(),
                   first_frame_ms, frame_ms.size(), *median, app.renderer().device());
    }

    /// The last frame is drawn again until the HUD has all its numbers and its windows have found their sizes.
    void save_screenshot(App& app, Surface& surface) {
        app.overlay().options().wait = true;
        WindowState state;
        for (int again = 0; again < 4; ++again) {
            state = surface.begin_frame().value_or(state);
            state.elapsed = 0;
            draw_frame(app, state);
        }
        const OutputFile file{path_from_utf8(screenshot_), encode_png(app.renderer().read_pixels(state.size))};
        write_files({&file, 1}, app.show().document.files);
        saved_ = true;
    }

    Clock::time_point started_ = Clock::now();
    support::SettingOptions options_;
    std::string input_, scene_, screen_, screenshot_, panel_, paint_;
    std::optional<int> frames_, width_, height_, scale_;
    bool no_hud_ = false;
    bool no_vsync_ = false;
    bool saved_ = false;
};

}  // namespace
}  // namespace demo

int main(int argc, char** argv) {
    support::Command program{"batchwork-demo", "Shows what each atlas strategy does to a scene's draw calls, live."};
    demo::Demo demo{program};
    program.action([&] { return demo.run(); });
    return program.run(argc, argv);
}
