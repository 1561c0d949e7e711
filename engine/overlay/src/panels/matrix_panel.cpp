#include <fmt/format.h>

#include <algorithm>
#include <batchwork/comparison.hpp>
#include <cmath>
#include <glm/common.hpp>

#include "panels/controls.hpp"
#include "panels/panel.hpp"

namespace batchwork::hud {
namespace {

/// Returns a colour on a logarithmic scale from green, for one draw call, to red, for a thousand.
ImU32 heat_color(std::size_t draws, int alpha) {
    const float heat = std::clamp(std::log10(static_cast<float>(draws) + 0.1F) / 3, 0.0F, 1.0F);
    const auto mixed = [&](std::uint8_t cold, std::uint8_t hot) {
        return static_cast<std::uint8_t>(std::lerp(cold, hot, heat));
    };
    return packed({mixed(60, 240), mixed(200, 80), mixed(150, 90)}, alpha);
}

class MatrixPanel : public Panel {
public:
    bool shows_all_modes() const override { return true; }
    bool shows_metrics() const override { return true; }

    void show(Hud& hud) override {
        ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, {hud.ui.px(4), hud.ui.px(1)});
        show_counts(hud);
        ImGui::Separator();
        show_memory(hud);
        ImGui::Separator();
        show_metrics(hud);
        ImGui::PopStyleVar();
    }

private:
    static void show_counts(Hud& hud) {
        constexpr float width = 66;
        const char* const hint = "Draw calls in this mode; click a cell to switch to it";
        if (!hud.ui.begin_table(
                "Draw calls",
                {{"off", width, hint}, {"adjacent", width, hint}, {"reorder", width, hint}, {"full", width, hint}})) {
            return;
        }
        ImGui::PushStyleVar(ImGuiStyleVar_ButtonTextAlign, {1, 0.5F});
        ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {hud.ui.px(4), hud.ui.px(3)});
        for (std::size_t strategy = 0; strategy < hud.costs.strategies().size(); ++strategy) {
            const std::string& id = hud.costs.strategies()[strategy].id;
            ImGui::TableNextColumn();
            ImGui::AlignTextToFramePadding();
            hud.ui.text(id, id == hud.active().strategy ? palette::accent : palette::plain);
            for (const Batching mode : batching_modes) {
                ImGui::TableNextColumn();
                show_cell(hud, strategy, mode);
            }
        }
        ImGui::PopStyleVar(2);
        ImGui::EndTable();
    }

    static void show_cell(Hud& hud, std::size_t strategy, Batching mode) {
        const std::string& id = hud.costs.strategies()[strategy].id;
        const std::optional<FrameCounts> counts = counts_of(hud, strategy, mode);
        const std::string text =
            fmt::format("{}###{} {}", counts ? format_count(counts->draw_calls) : "...", strategy, name_of(mode));
        ImGui::PushStyleColor(ImGuiCol_Button,
                              counts ? heat_color(counts->draw_calls, 70) : packed(palette::plain, 14));
        if (hud.ui.button(text.c_str(), id == hud.active().strategy && hud.active().batching == mode, -FLT_MIN)) {
            hud.change().strategy = id;
            hud.change().batching = mode;
        }
        ImGui::PopStyleColor();
        const Cost* cost = hud.costs.cost(strategy, mode);
        if (counts && cost != nullptr && ImGui::IsItemHovered()) {
            hud.ui.tooltip(fmt::format(
                "{}, {}\n{}, {}, {}\n{}, {} full, {}", id, name_of(mode), pluralize(counts->quads, "quad"),
                pluralize(counts->texture_binds, "texture bind"), pluralize(counts->blend_changes, "blend change"),
                pluralize(cost->layout.pages, "page"), format_fill(cost->layout), format_bytes(cost->layout.bytes)));
        }
    }

    static void show_memory(Hud& hud) {
        Ui& ui = hud.ui;
        if (!ui.begin_table("Textures",
                            {{"Fill", 66, "The share of the pages that images cover"},
                             {"Memory", 66, "Of all the pages"},
                             {"Resident", 66, "Of the pages that this frame draws from"},
                             {"Update", 66, "To ship again when one image changes: its page, on average"}})) {
            return;
        }
        for (std::size_t i = 0; i < hud.costs.strategies().size(); ++i) {
            const std::string& id = hud.costs.strategies()[i].id;
            const Color color = id == hud.active().strategy ? palette::accent : palette::plain;
            ImGui::TableNextRow();
            ImGui::TableNextColumn();
            ui.text(id, color);
            if (const Cost* cost = hud.costs.cost(i, hud.active().batching)) {
                for (const std::string& cell :
                     {format_fill(cost->layout), format_bytes(cost->layout.bytes), format_bytes(cost->resident_bytes),
                      format_bytes(cost->layout.update_bytes)}) {
                    ImGui::TableNextColumn();
                    ui.right(cell, color);
                }
            }
        }
        ImGui::EndTable();
    }

    /// Shows the metrics in two columns, each of which reads from top to bottom.
    static void show_metrics(Hud& hud) {
        if (!ImGui::BeginTable("figures", 4, ImGuiTableFlags_PadOuterX)) {
            return;
        }
        for (const float weight : {1.0F, 1.0F, 1.7F, 1.0F}) {
            ImGui::TableSetupColumn(nullptr, ImGuiTableColumnFlags_WidthStretch, weight);
        }
        const std::size_t on_the_left = metrics().size() / 2;
        for (std::size_t row = 0; on_the_left + row < metrics().size(); ++row) {
            ImGui::TableNextRow();
            if (row < on_the_left) {
                show_metric(hud, row, 0);
            }
            show_metric(hud, on_the_left + row, 2);
        }
        ImGui::EndTable();
    }

    static void show_metric(Hud& hud, std::size_t metric, int column) {
        ImGui::TableSetColumnIndex(column);
        ImGui::SetCursorPosX(ImGui::GetCursorPosX() + hud.ui.px(column == 0 ? 0 : 14));
        hud.ui.text(metrics()[metric].name, palette::dim);
        hud.ui.hint(metrics()[metric].hint);
        ImGui::TableNextColumn();
        hud.ui.right(hud.history.format_latest(metric));
    }
};

}  // namespace

std::unique_ptr<Panel> make_matrix_panel() {
    return std::make_unique<MatrixPanel>();
}

}  // namespace batchwork::hud
