#include "window.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace batchwork::hud {
namespace {

constexpr double message_seconds = 6;
constexpr int panels_in_a_line = 4;
constexpr ImGuiWindowFlags bare_window = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                                         ImGuiWindowFlags_NoSavedSettings | ImGuiWindowFlags_NoFocusOnAppearing;

void show_headline(Hud& hud) {
    Ui& ui = hud.ui;
    const glm::vec2 start = to_glm(ImGui::GetCursorPos());
    const glm::vec2 graph{ui.px(104), ui.px(24)};
    const float room = ImGui::GetContentRegionAvail().x;
    ImGui::SetCursorPos({start.x + room - graph.x, start.y});
    ui.graph(hud.history.values(0), hud.history.oldest(), graph);
    ui.hint(metrics()[0].hint);
    ImGui::SetCursorPos(to_imgui(start));
    ui.headline(pluralize(hud.sample.stats.draw_calls, "draw call"), palette::accent);
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() - 2 * ImGui::GetStyle().CellPadding.y);
    if (ImGui::BeginTable("facts", 2)) {
        const Settings& settings = hud.active();
        ImGui::TableSetupColumn(nullptr, ImGuiTableColumnFlags_WidthStretch);
        ImGui::TableSetupColumn(nullptr, ImGuiTableColumnFlags_WidthFixed, ui.px(70));
        ImGui::TableNextColumn();
        ui.text(fmt::format("{} · {}{} · {}", settings.strategy, name_of(settings.batching),
                            settings.textures > 1 ? fmt::format(", {} textures", settings.textures) : "",
                            pluralize(hud.sample.stats.quads, "quad")),
                palette::dim);
        ImGui::TableNextColumn();
        ui.right(hud.history.format_latest(0), palette::dim);
        ImGui::EndTable();
    }
}

void show_message(Hud& hud) {
    if (hud.message && !hud.message->stays && seconds_between(hud.message->time, Clock::now()) > message_seconds) {
        hud.message.reset();
    }
    for (const std::string& error : hud.sample.stats.shader_errors) {
        ImGui::Separator();
        hud.ui.paragraph(error, palette::bad);
    }
    if (hud.message) {
        ImGui::Separator();
        hud.ui.paragraph(hud.message->text, hud.message->problem ? palette::bad : palette::plain);
        hud.ui.hint("Click to dismiss");
        if (ImGui::IsItemClicked()) {
            hud.message.reset();
        }
    }
}

void show_panel_buttons(Hud& hud) {
    const float width = Ui::share(panels_in_a_line);
    for (int place = 0; const PanelKind& kind : panel_kinds()) {
        if (place++ % panels_in_a_line != 0) {
            ImGui::SameLine();
        }
        if (hud.ui.button(kind.title, hud.options.panel == kind.id, width)) {
            hud.options.panel = kind.id;
        }
        hud.ui.hint(kind.hint);
    }
}

void toggle_paint(Hud& hud, const char* name, Inspection::Paint paint, const char* hint) {
    if (bool on = hud.options.paint == paint; ImGui::Checkbox(name, &on)) {
        hud.options.paint = on ? paint : Inspection::Paint::picture;
    }
    hud.ui.hint(hint);
    ImGui::SameLine();
}

void show_toggles(Hud& hud, const Panel& panel, bool panel_open) {
    toggle_paint(hud, "Tint by batch", Inspection::Paint::batches, "Wash each draw call with a colour of its own");
    if (panel_open || hud.options.paint == Inspection::Paint::overdraw) {
        toggle_paint(hud, "Heat", Inspection::Paint::overdraw,
                     "Overdraw: red where 4 quads lie on a pixel, yellow for 10, white for 20");
    }
    bool held = panel.holds_the_frame();
    ImGui::BeginDisabled(held);
    ImGui::Checkbox("Pause", held ? &held : &hud.options.paused);
    ImGui::EndDisabled();

    const char* const name = panel_open ? "Back" : "Look deeper";
    const float width = ImGui::CalcTextSize(name).x + 3 * ImGui::GetStyle().FramePadding.x;
    ImGui::SameLine();
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(0.0F, ImGui::GetContentRegionAvail().x - width));
    if (ImGui::Button(name, {width, 0})) {
        hud.options.panel = panel_open ? "" : panel_kinds().front().id;
    }
}

/// Calls `ImGui::End` at the end of the scope, which Dear ImGui requires even after an exception.
struct WindowEnd {
    ~WindowEnd() { ImGui::End(); }
};

}  // namespace

void Window::place(const Ui& ui) {
    const glm::vec2 display = to_glm(ImGui::GetIO().DisplaySize);
    const float margin = ui.px(10);
    const float width = ui.px(430);
    ImGui::SetNextWindowSizeConstraints({width, 0}, {width, std::max(display.y - 2 * margin, ui.px(100))});
    // The position is set only when the display or the width changes, so the user can drag the window.
    if (display != display_size_ || width != width_) {
        ImGui::SetNextWindowPos({std::max(0.0F, display.x - margin - width), margin});
    }
    display_size_ = display;
    width_ = width;
}

void Window::show(Hud& hud, Panel& panel) {
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
    ImGui::Begin("Batchwork marks", nullptr,
                 bare_window | ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoInputs |
                     ImGuiWindowFlags_NoBringToFrontOnFocus);
    {
        const WindowEnd end;
        ImGui::GetWindowDrawList()->PushClipRectFullScreen();
        panel.draw_over_scene(hud);
        ImGui::GetWindowDrawList()->PopClipRect();
    }

    place(hud.ui);
    const bool shown = ImGui::Begin("Batchwork", nullptr, bare_window | ImGuiWindowFlags_AlwaysAutoResize);
    const WindowEnd end;
    if (!shown) {
        return;
    }
    show_headline(hud);
    if (hud.options.controls) {
        ImGui::PushID("application");
        hud.options.controls();
        ImGui::PopID();
    }
    const bool panel_open = !hud.options.panel.empty();
    if (panel_open) {
        show_toggles(hud, panel, panel_open);
        show_panel_buttons(hud);
    }
    ImGui::Separator();
    panel.show(hud);
    if (!panel_open) {
        show_toggles(hud, panel, panel_open);
    }
    show_message(hud);
}

}  // namespace batchwork::hud
