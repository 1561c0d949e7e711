#include "panels/panel.hpp"

namespace batchwork::hud {
namespace {

class GraphsPanel : public Panel {
public:
    bool shows_metrics() const override { return true; }

    void show(Hud& hud) override {
        Ui& ui = hud.ui;
        if (!ImGui::BeginTable("graphs", 3)) {
            return;
        }
        ImGui::TableSetupColumn(nullptr, ImGuiTableColumnFlags_WidthFixed, ui.px(112));
        ImGui::TableSetupColumn(nullptr, ImGuiTableColumnFlags_WidthFixed, ui.px(68));
        ImGui::TableSetupColumn(nullptr, ImGuiTableColumnFlags_WidthStretch);
        for (std::size_t metric = 0; metric < metrics().size(); ++metric) {
            ImGui::TableNextColumn();
            ui.text(metrics()[metric].name, palette::dim);
            ui.hint(metrics()[metric].hint);
            ImGui::TableNextColumn();
            ui.right(hud.history.format_latest(metric));
            ImGui::TableNextColumn();
            ui.graph(hud.history.values(metric), hud.history.oldest(), {ImGui::GetContentRegionAvail().x, ui.px(18)});
        }
        ImGui::EndTable();
        ui.text(hud.renderer.device(), palette::dim);
    }
};

}  // namespace

std::unique_ptr<Panel> make_graphs_panel() {
    return std::make_unique<GraphsPanel>();
}

}  // namespace batchwork::hud
