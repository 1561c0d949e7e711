#include "support/hud_user.hpp"

#include <imgui.h>
#include <imgui_internal.h>

#include <sstream>

namespace test {

HudTest::HudTest() {
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.DisplaySize = {1280, 720};
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
    io.Fonts->Build();
    for (int key = 0; key < ImGuiKey_COUNT; ++key) {
        io.KeyMap[key] = key;
    }
}

HudTest::~HudTest() {
    ImGui::DestroyContext();
}

void HudTest::watch(Overlay& overlay, std::function<void()> draw) {
    draw_ = std::move(draw);
    overlay.options().wait = true;
    overlay.options().controls = [this, own = overlay.options().controls] {
        scene_draws = gl_calls().draws - draws_at_start_;
        ImGui::LogToClipboard();
        if (own) {
            own();
        }
    };
}

void HudTest::frame() {
    draws_at_start_ = gl_calls().draws;
    ImGui::SetClipboardText("");
    ImGui::NewFrame();
    draw_();
    ImGui::Render();
    text = ImGui::GetClipboardText();
}

void HudTest::frames() {
    for (int i = 0; i < 3; ++i) {
        frame();
    }
}

const ImGuiWindow& HudTest::hud_window() {
    return *ImGui::FindWindowByName("Batchwork");
}

void HudTest::press(std::initializer_list<std::string> path) {
    ImGuiID id = hud_window().ID;
    for (const std::string& label : path) {
        id = ImHashStr(label.c_str(), 0, id);
    }
    ImGui::ActivateItem(id);
    frame();
    frame();
}

void HudTest::click_at(glm::vec2 point) {
    ImGuiIO& io = ImGui::GetIO();
    io.MousePos = {point.x, point.y};
    for (const bool down : {false, true, false}) {
        io.MouseDown[0] = down;
        frame();
    }
}

void HudTest::type(char key) {
    ImGui::GetIO().AddInputCharacter(key);
    frames();
}

std::vector<std::size_t> HudTest::numbers_after(std::string_view start) const {
    std::istringstream lines{text};
    for (std::string line; std::getline(lines, line);) {
        std::erase_if(line, [](char c) { return c == ',' || c == '|' || c == '[' || c == ']'; });
        std::string spaced;
        std::istringstream all_words{line};
        for (std::string word; all_words >> word;) {
            spaced += word + ' ';
        }
        if (spaced.starts_with(std::string{start} + ' ')) {
            std::istringstream words{spaced.substr(start.size())};
            std::vector<std::size_t> numbers;
            for (std::string word; words >> word;) {
                if (word.find_first_not_of("0123456789") == std::string::npos) {
                    numbers.push_back(std::stoul(word));
                }
            }
            return numbers;
        }
    }
    ADD_FAILURE() << "no line starts with " << start << " in\n" << text;
    return {};
}

}  // namespace test
