#include "panels/controls.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace batchwork::hud {
namespace {

constexpr std::array<const char*, batching_modes.size()> mode_hints{
    "One draw call for each quad",
    "Merges neighbours of one material, as most engines do",
    "First sorts by material wherever quads do not overlap",
    "Every technique: pages, and glows, share a draw call",
};

std::string describe_strategy(const Strategy& strategy) {
    switch (strategy.kind) {
        case Strategy::Kind::none:
            return "No atlas: one texture for each image";
        case Strategy::Kind::single:
            return "All images together, spilling onto further pages";
        case Strategy::Kind::tag:
            return fmt::format("Pages of their own for each value of the tag \"{}\"", strategy.tag);
        case Strategy::Kind::planned:
            break;
    }
    return "Pages chosen from which images are drawn together";
}

}  // namespace

bool choose_mode(Ui& ui, Settings& settings) {
    const Switches before = settings.batching;
    const float width = Ui::share(batching_modes.size());
    for (std::size_t i = 0; i < batching_modes.size(); ++i) {
        if (i != 0) {
            ImGui::SameLine();
        }
        if (ui.button(std::string{name_of(batching_modes[i])}.c_str(), before == batching_modes[i], width)) {
            settings.batching = batching_modes[i];
        }
        ui.hint(mode_hints[i]);
    }
    return settings.batching != before;
}

bool choose_page_size(Hud& hud, Settings& settings) {
    Ui& ui = hud.ui;
    int& size = settings.atlas.page_size;
    const int before = size;
    std::set sizes{256, 512, 1024, 2048, 4096};
    sizes.erase(sizes.upper_bound(hud.renderer.max_texture_size()), sizes.end());
    if (!sizes.contains(size)) {
        hud.custom_page_size = size;
    }
    sizes.insert(hud.custom_page_size.value_or(size));
    const float width = Ui::share(static_cast<int>(sizes.size()));
    for (const int offered : sizes) {
        if (offered != *sizes.begin()) {
            ImGui::SameLine();
        }
        size = ui.button(fmt::to_string(offered).c_str(), offered == before, width) ? offered : size;
        ui.hint("The longest side of a page, in pixels");
    }
    return size != before;
}

void label(Ui& ui, std::string_view name, float width, bool for_control) {
    const float start = ImGui::GetCursorPosX();
    if (for_control) {
        ImGui::AlignTextToFramePadding();
    }
    ui.text(name, palette::dim);
    ImGui::SameLine(start + ui.px(width));
    ImGui::SetNextItemWidth(-FLT_MIN);
}

bool step_buttons(std::size_t& index, std::size_t count) {
    const std::size_t before = index;
    if ((ImGui::ArrowButton("previous", ImGuiDir_Left) || key_pressed(ImGuiKey_PageUp)) && index > 0) {
        --index;
    }
    ImGui::SameLine();
    if ((ImGui::ArrowButton("next", ImGuiDir_Right) || key_pressed(ImGuiKey_PageDown)) && index + 1 < count) {
        ++index;
    }
    ImGui::SameLine();
    return index != before;
}

std::string describe_place(const PagePlace& place) {
    return fmt::format("{} × {} at {}, {}{}", place.size.x, place.size.y, place.at.x, place.at.y,
                       place.turned ? ", turned" : "");
}

Color strategy_row(Hud& hud, std::size_t strategy) {
    const Strategy& shown = hud.costs.strategies()[strategy];
    const bool active = shown.id == hud.active().strategy;
    const Color color = active ? palette::accent : palette::plain;
    ImGui::TableNextRow();
    ImGui::TableNextColumn();
    if (hud.ui.row(static_cast<int>(strategy), active)) {
        hud.change().strategy = shown.id;
    }
    if (ImGui::IsItemHovered()) {
        hud.ui.tooltip(describe_strategy(shown));
    }
    hud.ui.text(fmt::to_string(strategy + 1), palette::dim);
    ImGui::SameLine();
    hud.ui.text(shown.id, color);
    return color;
}

std::optional<FrameCounts> counts_of(const Hud& hud, std::size_t strategy, const Switches& switches) {
    if (hud.costs.strategies()[strategy].id == hud.active().strategy && switches == hud.active().batching) {
        FrameCounts counts = hud.sample.stats;
        counts.draw_calls -= hud.sample.stats.refresh_draws;
        return counts;
    }
    const Cost* cost = hud.costs.cost(strategy, switches);
    return cost != nullptr ? std::optional{cost->counts} : std::nullopt;
}

std::string format_fill(const LayoutStats& layout) {
    return fmt::format("{:.1f}%", layout.permille / 10.0);
}

}  // namespace batchwork::hud
