// The demo's keys, its mouse, and its widgets in the HUD.
#include <imgui.h>

#include <algorithm>
#include <batchwork/comparison.hpp>
#include <cmath>
#include <set>

#include "app/app.hpp"

namespace demo {
namespace {

using namespace batchwork;

constexpr const char* key_help =
    "1-9  strategy\nM  mode\nP  page size\nN  next screen\nG  next scene\nT  tint by batch\nL  look deeper\n"
    "Space  pause\nH  hide the HUD\nV  vsync\n0  reset the view\nEsc  quit\n\n"
    "Shift steps backwards.\nDrag to pan; turn the wheel to zoom.\nDrop a file or a folder of PNGs to open it.";

std::size_t stepped(std::size_t index, std::size_t count, bool backwards) {
    return (index + (backwards ? count - 1 : 1)) % count;
}

int stepped_page_size(int size, int documents, bool backwards) {
    const std::set sizes{256, 512, 1024, 2048, 4096, size, documents};
    return *std::next(sizes.begin(), stepped(std::distance(sizes.begin(), sizes.find(size)), sizes.size(), backwards));
}

void step_panel(std::string& panel, bool backwards) {
    std::vector<std::string> panels = Overlay::panels();
    panels.emplace_back();
    panel = panels[stepped(std::ranges::find(panels, panel) - panels.begin(), panels.size(), backwards)];
}

}  // namespace

void App::turn_to_screen(std::size_t screen) {
    show_->screen_index = screen;
    viewpoint_ = {};
}

void App::press(char32_t key) {
    OverlayOptions& hud = overlay_.options();
    const bool backwards = key >= 'A' && key <= 'Z';
    const std::vector<Strategy>& strategies = renderer_.atlases(show_->document.images).strategies();
    if (key >= '1' && key <= '9' && key - '1' < strategies.size()) {
        overlay_.next_settings().strategy = strategies[key - '1'].id;
    }
    switch (backwards ? key - 'A' + 'a' : key) {
        case 'm': {
            Switches& switches = overlay_.next_settings().batching;
            const auto mode = static_cast<std::size_t>(switches.mode().value_or(Batching::full));
            switches = batching_modes[stepped(mode, batching_modes.size(), backwards)];
            break;
        }
        case 'p': {
            int& size = overlay_.next_settings().atlas.page_size;
            size = stepped_page_size(size, show_->document.atlas.page_size, backwards);
            break;
        }
        case 'n':
            turn_to_screen(stepped(show_->screen_index, screen_names_.size(), backwards));
            break;
        case 'g':
            chosen_scene_ = stepped(chosen_scene_, scene_names_.size(), backwards);
            break;
        case 't':
            hud.paint =
                hud.paint == Inspection::Paint::batches ? Inspection::Paint::picture : Inspection::Paint::batches;
            break;
        case 'l':
            step_panel(hud.panel, backwards);
            break;
        case ' ':
            hud.paused = !hud.paused;
            break;
        case 'h':
            hud.open = !hud.open;
            break;
        case 'v':
            vsync = !vsync;
            break;
        case '0':
            viewpoint_ = {};
            break;
        default:
            break;
    }
}

void App::follow_mouse(Input& input) {
    const View& view = input.view;
    const ImGuiIO& io = ImGui::GetIO();
    if (io.WantCaptureMouse || !ImGui::IsMousePosValid()) {
        return;
    }
    const glm::dvec2 to_pixels{io.DisplayFramebufferScale.x, io.DisplayFramebufferScale.y};
    const glm::dvec2 pixel = glm::dvec2{io.MousePos.x, io.MousePos.y} * to_pixels;
    if (ImGui::IsMouseDragging(ImGuiMouseButton_Left) || ImGui::IsMouseDragging(ImGuiMouseButton_Middle)) {
        viewpoint_.drag(view, glm::dvec2{io.MouseDelta.x, io.MouseDelta.y} * to_pixels);
    }
    if (io.MouseWheel != 0) {
        viewpoint_.zoom(view, pixel, std::pow(1.2, io.MouseWheel));
    }
    input.pointer = view.to_world(pixel);
    input.pixel = pixel;
    input.clicked = ImGui::IsMouseReleased(ImGuiMouseButton_Left) &&
                    io.MouseDragMaxDistanceSqr[ImGuiMouseButton_Left] < io.MouseDragThreshold * io.MouseDragThreshold;
    input.right_clicked = ImGui::IsMouseClicked(ImGuiMouseButton_Right);
    input.pressed = ImGui::IsMouseDown(ImGuiMouseButton_Right);
}

void App::show_controls() {
    const ImGuiStyle& style = ImGui::GetStyle();
    const float others = ImGui::CalcTextSize("Vsync?").x + ImGui::GetFrameHeight() + style.ItemInnerSpacing.x +
                         2 * style.FramePadding.x + 2 * style.ItemSpacing.x;
    const float room = std::floor(ImGui::GetContentRegionAvail().x - others);
    const bool has_screens = screen_names_.size() > 1;
    const float scene_width = has_screens ? std::floor(0.55F * room) : room;
    ImGui::SetNextItemWidth(scene_width);
    overlay_.choose("##scene", scene_names_, chosen_scene_);
    if (std::size_t screen = show_->screen_index; has_screens) {
        ImGui::SameLine();
        ImGui::SetNextItemWidth(room - scene_width - style.ItemSpacing.x);
        if (overlay_.choose("##screen", screen_names_, screen)) {
            turn_to_screen(screen);
        }
    }
    ImGui::SameLine();
    ImGui::Checkbox("Vsync", &vsync);
    ImGui::SameLine();
    ImGui::Button("?");
    if (ImGui::IsItemHovered()) {
        ImGui::SetTooltip("%s", key_help);
    }
    show_->show_controls();
    show_techniques();
}

void App::show_techniques() {
    if (show_->techniques.empty()) {
        return;
    }
    for (const Technique& technique : show_->techniques) {
        if (bool on = renderer_.settings().batching.*technique.on; ImGui::Checkbox(technique.label, &on)) {
            overlay_.next_settings().batching.*technique.on = on;
        }
        ImGui::SameLine();
    }
    ImGui::NewLine();
    const FrameStats& stats = renderer_.stats();
    const StageTimes& ms = stats.cpu_ms;
    ImGui::Text("Uploaded %s; %.2f ms to build, %.1f in the driver", format_bytes(stats.uploaded_bytes).c_str(),
                ms.traverse + ms.plan + ms.emit, ms.execute);
}

}  // namespace demo
