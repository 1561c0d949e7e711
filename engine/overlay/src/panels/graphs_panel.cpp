#include "panels/panel.hpp"

namespace batchwork::hud {
namespace {

class GraphsPanel : public Panel {
public:
    bool shows_figures() const override { return true; }

    void show(Hud& hud) override {
        Ui& ui = hud.ui;
        if (!ImGui::BeginTable("graphs", 3)) {
            return;
        }
        ImGui::TableSetupColumn(nullptr, ImGuiTableColumnFlags_WidthFixed, ui.px(112));
        ImGui::TableSetupColumn(nullptr, ImGuiTableColumnFlags_WidthFixed, ui.px(68));
        ImGui::TableSetupColumn(nullptr, ImGuiTableColumnFlags_WidthStretch);
        for (std::size_t figure = 0; figure < figures().size(); ++figure) {
            ImGui::TableNextColumn();
            ui.text(figures()[figure].name, ink::dim);
            ui.hint(figures()[figure].hint);
            ImGui::TableNextColumn();
            ui.right(hud.history.reading(figure));
            ImGui::TableNextColumn();
            ui.graph(hud.history.values(figure), hud.history.oldest(), {ImGui::GetContentRegionAvail().x, ui.px(18)});
        }
        ImGui::EndTable();
        ui.text(hud.renderer.device(), ink::dim);
    }
};

}  // namespace

std::unique_ptr<Panel> make_graphs_panel() {
    return std::make_unique<GraphsPanel>();
}

}  // namespace batchwork::hud
