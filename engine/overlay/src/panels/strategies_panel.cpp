// The default panel: the strategy table, and one sentence that suggests what to try.
#include <fmt/format.h>

#include <algorithm>
#include <batchwork/comparison.hpp>

#include "panels/controls.hpp"
#include "panels/panel.hpp"

namespace batchwork::hud {
namespace {

struct StrategyDraws {
    const Strategy* strategy;
    std::size_t draws;
};

std::vector<StrategyDraws> draws_by_strategy(const Hud& hud) {
    std::vector<StrategyDraws> known;
    for (std::size_t i = 0; i < hud.costs.strategies().size(); ++i) {
        if (const Cost* cost = hud.costs.cost(i, hud.active().batching)) {
            known.push_back({&hud.costs.strategies()[i], cost->counts.draw_calls});
        }
    }
    return known;
}

std::string what_to_try(const Hud& hud) {
    const std::vector<StrategyDraws> known = draws_by_strategy(hud);
    const auto active =
        std::ranges::find_if(known, [&](const StrategyDraws& it) { return it.strategy->id == hud.active().strategy; });
    if (hud.pending || active == known.end() || !hud.atlases().prepare(hud.active())) {
        return "Planning the pages...";
    }
    if (active->draws == 0) {
        return "Nothing is in view.";
    }
    // Searching backwards makes the last strategy, which is `auto`, win a tie.
    const StrategyDraws best = *std::ranges::min_element(known.rbegin(), known.rend(), {}, &StrategyDraws::draws);
    const StrategyDraws worst = std::ranges::max(known, {}, &StrategyDraws::draws);
    if (best.draws < active->draws) {
        return fmt::format("Try {}: the same picture in {}, not {}.", best.strategy->id,
                           pluralize(best.draws, "draw call"), format_count(active->draws));
    }
    if (worst.draws > active->draws) {
        return hud.options.paint == Inspection::Paint::batches
                   ? fmt::format("Each colour is a draw call; click {} to see them multiply.", worst.strategy->id)
                   : fmt::format("Click {} for the same picture in {}, and tint by batch to see why.",
                                 worst.strategy->id, pluralize(worst.draws, "draw call"));
    }
    return active->draws > 1 && hud.active().batching != Batching::full
               ? "The pages make no difference in this mode; try full."
               : "The pages make no difference to this frame; try mode off to see what batching saves.";
}

class StrategiesPanel : public Panel {
public:
    void show(Hud& hud) override {
        show_table(hud);
        Settings settings = hud.wanted();
        label(hud.ui, "Mode");
        bool changed = choose_mode(hud.ui, settings);
        label(hud.ui, "Page");
        changed = choose_page_size(hud, settings) || changed;
        if (changed) {
            hud.change() = settings;
        }
        ImGui::Spacing();
        // Two lines are reserved for the suggestion, so that the widgets below it do not move.
        const float end = ImGui::GetCursorPosY() + 2 * ImGui::GetFontSize() + ImGui::GetStyle().ItemSpacing.y;
        hud.ui.paragraph(what_to_try(hud), palette::good);
        ImGui::SetCursorPosY(std::max(end, ImGui::GetCursorPosY()));
    }

private:
    static void show_table(Hud& hud) {
        Ui& ui = hud.ui;
        if (!ui.begin_table("Strategy", {{"Draw calls", 92, "Exact: what this frame takes with that strategy"},
                                         {"Pages", 44, "The textures that hold the images"},
                                         {"Fill", 52, "The share of the pages that images cover"},
                                         {"Memory", 68, "Of all the pages"}})) {
            return;
        }
        const Switches& switches = hud.active().batching;
        std::size_t most = std::max<std::size_t>(hud.sample.stats.draw_calls, 1);
        for (const StrategyDraws& entry : draws_by_strategy(hud)) {
            most = std::max(most, entry.draws);
        }
        for (std::size_t i = 0; i < hud.costs.strategies().size(); ++i) {
            const Color color = strategy_row(hud, i);
            const Cost* cost = hud.costs.cost(i, switches);
            ImGui::TableNextColumn();
            if (cost == nullptr) {
                ui.right("...", palette::dim);
                continue;
            }
            const std::size_t draws = counts_of(hud, i, switches)->draw_calls;
            show_bar(ui, static_cast<float>(draws) / most, color);
            ui.right(format_count(draws), color);
            for (const std::string& cell :
                 {format_count(cost->layout.pages), format_fill(cost->layout), format_bytes(cost->layout.bytes)}) {
                ImGui::TableNextColumn();
                ui.right(cell, color == palette::accent ? color : palette::dim);
            }
        }
        ImGui::EndTable();
    }

    /// Draws a bar behind the cell's text. It grows from the right edge and fills `share` of the cell.
    static void show_bar(const Ui& ui, float share, Color color) {
        const float room = ImGui::GetContentRegionAvail().x + ui.px(3);
        const glm::vec2 end = to_glm(ImGui::GetCursorScreenPos()) + glm::vec2{room, ImGui::GetFontSize() + ui.px(1)};
        const glm::vec2 size{std::max(share * room, ui.px(2)), ImGui::GetFontSize() + ui.px(2)};
        ImGui::GetWindowDrawList()->AddRectFilled(to_imgui(end - size), to_imgui(end), packed(color, 42), ui.px(2));
    }
};

}  // namespace

std::unique_ptr<Panel> make_strategies_panel() {
    return std::make_unique<StrategiesPanel>();
}

}  // namespace batchwork::hud
