// Shows the atlas pages of the active strategy, and which of their images the held frame uses.
#include <fmt/format.h>

#include <algorithm>

#include "panels/controls.hpp"
#include "panels/frame_inspection.hpp"
#include "panels/panel.hpp"

namespace batchwork::hud {
namespace {

class PagesPanel : public Panel {
public:
    bool holds_the_frame() const override { return true; }

    void draw_over_scene(Hud& hud) override {
        const bool rebuilt = explanation_.update(hud);
        if (rebuilt) {
            list_pages();
            picker_ = {};
        }
        if (picker_.update(hud, *explanation_) || rebuilt) {
            select_page_of(hud.picked);
        }
        const Image wanted = hovered_ ? hovered_ : hud.picked;
        if (wanted != marked_ || rebuilt) {
            marked_ = wanted;
            marked_quads_.clear();
            for (std::uint32_t quad = 0; wanted && quad < explanation_->frame().quads(); ++quad) {
                if (explanation_->frame().image(quad) == wanted) {
                    marked_quads_.push_back(quad);
                }
            }
        }
        outline_quads(hud, *explanation_, marked_quads_, hovered_ ? palette::plain : palette::good);
    }

    void show(Hud& hud) override {
        Ui& ui = hud.ui;
        if (names_.empty()) {
            return ui.paragraph("There are no images.", palette::dim);
        }
        step_buttons(chosen_, names_.size());
        ImGui::SetNextItemWidth(-FLT_MIN);
        ui.choose("##page", names_, chosen_);
        const PageSummary& page = explanation_->pages()[chosen_];
        if (!picture_ || picture_->page() != page.page) {
            picture_.emplace(hud, *explanation_, page.page);
        }
        const PagePlace* place = picture_->show(hud, {ImGui::GetContentRegionAvail().x, ui.px(340)});
        hovered_ = place != nullptr ? place->image : Image{};
        if (ImGui::IsItemClicked()) {
            hud.picked = hovered_;
        }
        ui.text(fmt::format("{} × {}; the frame uses {} of its {}", page.size.x, page.size.y,
                            format_count(page.images_used), pluralize(page.images, "image")));

        const Images& images = hud.inspected.images();
        const std::optional<PagePlace> marked =
            images.contains(marked_) ? explanation_->place_of(marked_) : std::nullopt;
        if (marked) {
            ui.text(images.options(marked_).name, palette::good);
            ui.text(fmt::format("{}; {}", describe_place(*marked), pluralize(marked_quads_.size(), "quad")),
                    palette::dim);
        } else {
            ui.text("Point at an image to see where it is drawn.", palette::good);
            ui.text("Those that this frame does not use are dimmed.", palette::dim);
        }
    }

private:
    void list_pages() {
        const std::span<const PageSummary> pages = explanation_->pages();
        const std::size_t count_before = names_.size();
        names_.clear();
        for (const PageSummary& page : pages) {
            names_.push_back(fmt::format("{}, {} of {} used", page.name, page.images_used, page.images));
        }
        if (names_.size() != count_before) {
            chosen_ = std::ranges::max_element(pages, {}, &PageSummary::images_used) - pages.begin();
        }
        picture_.reset();
    }

    void select_page_of(Image image) {
        if (const std::optional<PagePlace> place = explanation_->place_of(image)) {
            chosen_ = &summary_of(*explanation_, place->page) - explanation_->pages().data();
        }
    }

    ExplanationCache explanation_;
    QuadPicker picker_;
    std::vector<std::string> names_;
    std::size_t chosen_ = 0;
    std::optional<PagePreview> picture_;
    Image hovered_;
    Image marked_;
    std::vector<std::uint32_t> marked_quads_;
};

}  // namespace

std::unique_ptr<Panel> make_pages_panel() {
    return std::make_unique<PagesPanel>();
}

}  // namespace batchwork::hud
