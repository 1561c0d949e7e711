// Steps through the draw calls of a held frame, and finds the one that a sprite is in.
#include <fmt/format.h>

#include <algorithm>

#include "panels/controls.hpp"
#include "panels/frame_inspection.hpp"
#include "panels/panel.hpp"

namespace batchwork::hud {
namespace {

class InspectorPanel : public Panel {
public:
    bool holds_the_frame() const override { return true; }

    void adjust(Inspection& inspection) const override {
        if (builds_up_ && !at_last_draw_ && draw_ != SIZE_MAX) {
            inspection.draws = draw_ + 1;
        }
    }

    void draw_over_scene(Hud& hud) override {
        if (explanation_.update(hud)) {
            select(at_last_draw_ ? SIZE_MAX : draw_);
            picker_ = {};
            page_.reset();
        }
        if (picker_.update(hud, *explanation_) && picker_.quad()) {
            select(explanation_->draw_of(*picker_.quad()).value_or(draw_));
        }
        if (explanation_->draws().empty()) {
            return;
        }
        const Draw& draw = explanation_->draws()[draw_];
        outline_quads(hud, *explanation_, draw.quads, batch_color(draw_));
        if (draw.previous_quad) {
            outline_quad(hud, *explanation_, *draw.previous_quad, palette::plain, 3);
            outline_quad(hud, *explanation_, draw.quads.front(), palette::accent, 3);
        }
        if (picker_.quad()) {
            outline_quad(hud, *explanation_, *picker_.quad(), palette::good, 3);
        }
    }

    void show(Hud& hud) override {
        if (explanation_->draws().empty()) {
            return hud.ui.paragraph("Nothing is in view.", palette::dim);
        }
        show_stepper(hud.ui);
        show_list(hud.ui);
        at_last_draw_ = draw_ + 1 == explanation_->draws().size();
        show_draw(hud);
        ImGui::Separator();
        if (picker_.quad()) {
            show_picked(hud);
        } else {
            hud.ui.paragraph("Click a sprite to find its draw call and its place on its page.", palette::good);
        }
    }

private:
    void select(std::size_t draw) {
        draw_ = explanation_->draws().empty() ? SIZE_MAX : std::min(draw, explanation_->draws().size() - 1);
        scrolls_ = true;
    }

    std::string pages_of(const Draw& draw) const {
        return draw.pages.size() == 1 ? summary_of(*explanation_, draw.pages.front()).name
                                      : pluralize(draw.pages.size(), "page");
    }

    void show_stepper(Ui& ui) {
        const std::size_t count = explanation_->draws().size();
        if (std::size_t draw = draw_; step_buttons(draw, count)) {
            select(draw);
        }
        ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x - ui.px(92));
        if (int number = static_cast<int>(draw_) + 1;
            ImGui::SliderInt("##draw", &number, 1, static_cast<int>(count), fmt::format("Draw %d of {}", count).c_str(),
                             ImGuiSliderFlags_AlwaysClamp)) {
            select(number - 1);
        }
        ImGui::SameLine();
        ImGui::Checkbox("Build up", &builds_up_);
        ui.hint("Leave out the draw calls after this one");
    }

    void show_list(Ui& ui) {
        constexpr std::size_t max_lines = 6;
        const std::span<const Draw> draws = explanation_->draws();
        const float line = ImGui::GetFontSize() + 2 * ImGui::GetStyle().CellPadding.y;
        if (!ImGui::BeginTable("draws", 4, ImGuiTableFlags_ScrollY | ImGuiTableFlags_PadOuterX,
                               {0, (std::min(draws.size(), max_lines) + 1) * line + 1})) {
            return;
        }
        ImGui::TableSetupScrollFreeze(0, 1);
        ImGui::TableSetupColumn(nullptr, ImGuiTableColumnFlags_WidthFixed, ui.px(66));
        ImGui::TableSetupColumn(nullptr, ImGuiTableColumnFlags_WidthStretch);
        ImGui::TableSetupColumn(nullptr, ImGuiTableColumnFlags_WidthFixed, ui.px(74));
        ImGui::TableSetupColumn(nullptr, ImGuiTableColumnFlags_WidthFixed, ui.px(50));
        for (const char* title : {"Draw", "Drawn from", "Began by"}) {
            ImGui::TableNextColumn();
            ui.text(title, palette::dim);
        }
        ImGui::TableNextColumn();
        ui.right("Quads", palette::dim);
        if (scrolls_ && (draws.size() <= max_lines || ImGui::GetScrollMaxY() > 0)) {
            ImGui::SetScrollY(std::max(0.0F, (static_cast<float>(draw_) - max_lines / 2.0F) * line));
            scrolls_ = false;
        }
        ImGuiListClipper clipper;
        for (clipper.Begin(static_cast<int>(draws.size()), line); clipper.Step();) {
            for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
                ImGui::TableNextColumn();
                draw_ = ui.row(i, static_cast<std::size_t>(i) == draw_) ? i : draw_;
                show_chip(ui, batch_color(i));
                ui.text(fmt::to_string(i + 1));
                ImGui::TableNextColumn();
                ui.text(pages_of(draws[i]));
                ImGui::TableNextColumn();
                ui.text(name_of(draws[i].reason));
                ImGui::TableNextColumn();
                ui.right(format_count(draws[i].quads.size()));
            }
        }
        ImGui::EndTable();
    }

    static void show_chip(const Ui& ui, Color color) {
        const glm::vec2 corner = to_glm(ImGui::GetCursorScreenPos());
        const glm::vec2 size{ui.px(5), ImGui::GetFontSize()};
        ImGui::GetWindowDrawList()->AddRectFilled(to_imgui(corner), to_imgui(corner + size), packed(color), ui.px(2));
        ImGui::Dummy(to_imgui(size));
        ImGui::SameLine();
    }

    void show_draw(Hud& hud) const {
        const Draw& draw = explanation_->draws()[draw_];
        const Scene* scene = hud.inspected.scene();
        hud.ui.paragraph(explanation_->why(draw_, scene));
        label(hud.ui, "Material", 70, false);
        hud.ui.text(fmt::format("{}, {} blending", pluralize(draw.textures, "texture"), name_of(draw.blend)));
        if (draw.previous_quad) {
            label(hud.ui, "After", 70, false);
            hud.ui.text(explanation_->name_of_quad(*draw.previous_quad, scene));
        }
        label(hud.ui, "Starts at", 70, false);
        hud.ui.text(explanation_->name_of_quad(draw.quads.front(), scene), palette::accent);
    }

    void show_picked(Hud& hud) {
        Ui& ui = hud.ui;
        const std::optional<PagePlace> place = explanation_->place_of(hud.picked);
        if (place) {
            if (!page_ || page_->page() != place->page) {
                page_.emplace(hud, *explanation_, place->page);
            }
            page_->show(hud, glm::vec2{ui.px(103)});
            if (ImGui::IsItemClicked()) {
                hud.options.panel = "pages";
            }
            ui.hint("Open this page");
            ImGui::SameLine();
        }
        ImGui::BeginGroup();
        ui.text(explanation_->name_of_quad(*picker_.quad(), hud.inspected.scene()), palette::good);
        if (const std::optional<std::size_t> draw = explanation_->draw_of(*picker_.quad())) {
            ui.text(fmt::format("In draw {}", *draw + 1));
        }
        if (place) {
            ui.text(fmt::format("On {}", summary_of(*explanation_, place->page).name));
            ui.text(describe_place(*place), palette::dim);
        }
        ui.text("Click there again for what is beneath.", palette::dim);
        ImGui::EndGroup();
    }

    ExplanationCache explanation_;
    std::size_t draw_ = SIZE_MAX;  ///< The selected draw, or SIZE_MAX if the frame has none.
    bool at_last_draw_ = true;     ///< If true, the selection stays on the last draw when the frame changes.
    bool builds_up_ = true;
    bool scrolls_ = false;
    QuadPicker picker_;
    std::optional<PagePreview> page_;
};

}  // namespace

std::unique_ptr<Panel> make_inspector_panel() {
    return std::make_unique<InspectorPanel>();
}

}  // namespace batchwork::hud
