// Shows the lower bound on a held frame's draw calls, and changes that save some. A task computes both.
#include <fmt/format.h>

#include <batchwork/advice.hpp>
#include <batchwork/error.hpp>
#include <batchwork/tasks.hpp>

#include "panels/controls.hpp"
#include "panels/frame_inspection.hpp"
#include "panels/panel.hpp"

namespace batchwork::hud {
namespace {

struct SearchResult {
    std::size_t lower_bound = 0;
    std::vector<Advice> advice;
    bool complete = false;
};

class AdvicePanel : public Panel {
public:
    ~AdvicePanel() override { stop_.request_stop(); }

    bool holds_the_frame() const override { return true; }

    void draw_over_scene(Hud& hud) override {
        if (explanation_.update(hud)) {
            stop_.request_stop();
            result_.reset();
            list_page_ = 0;
        }
        do {
            poll_search(hud);
        } while (hud.options.wait && !(result_ && result_->complete));

        if (result_ && hovered_ < result_->advice.size()) {
            const Advice& advice = result_->advice[hovered_];
            outline_quads(hud, *explanation_, advice.quads, palette::good);
            for (const ViewArea& area : advice.changed) {
                ImGui::GetWindowDrawList()->AddRectFilled(to_imgui(hud.to_screen(area.at)),
                                                          to_imgui(hud.to_screen(area.at + area.size)),
                                                          packed(palette::bad, 90));
            }
        }
    }

    void show(Hud& hud) override {
        Ui& ui = hud.ui;
        hovered_ = SIZE_MAX;
        if (!result_ || hud.pending) {
            return ui.paragraph("Trying changes on this frame...", palette::dim);
        }
        const std::size_t draws = explanation_->counts().draw_calls;
        ui.paragraph(
            fmt::format("Lower bound{}: with these pages, no order takes fewer than {}.",
                        draws <= result_->lower_bound ? " reached" : "", pluralize(result_->lower_bound, "draw call")),
            palette::good);
        if (!result_->advice.empty()) {
            show_list(hud);
        } else if (result_->complete) {
            ui.paragraph("No change that was tried saves a draw call.");
        }
        if (!result_->complete) {
            ui.paragraph("More settings are being planned...", palette::dim);
        }
        if (hud.keeps_advised_pages && ImGui::Button("Let auto move the images again")) {
            hud.atlases().keep(hud.options.document != nullptr ? hud.options.document->plan : Plan{});
            hud.keeps_advised_pages = false;
            hud.inspected.retake();
        }
    }

private:
    /// Collects a finished search and starts the next one. Unless `options.wait` is set it does not wait for another
    /// thread: an outdated search is asked to stop, and the next one starts after it has.
    void poll_search(Hud& hud) {
        const bool wait = hud.options.wait;
        if (search_.valid() && (wait || search_.ready())) {
            SearchResult result = search_.get();
            if (!stop_.stop_requested()) {
                result_ = std::move(result);
            }
            search_end_ = Clock::now();
        }
        const bool may_have_more =
            result_ && !result_->complete && (wait || seconds_between(search_end_, Clock::now()) > 0.5);
        if (search_.valid() || (result_ && !may_have_more)) {
            return;
        }
        if (wait) {
            hud.atlases().settle();
        }
        stop_ = {};
        AdviceLimits most = hud.options.advice_limits;
        most.textures = std::min(most.textures, hud.renderer.max_textures());
        most.page_size = std::min(most.page_size, hud.renderer.max_texture_size());
        const Advisor advisor{hud.inspected.recording(), hud.inspected.scene(), hud.active(), hud.atlases(), most};
        search_ = Task<SearchResult>{[advisor, explanation = *explanation_, stop = stop_.get_token()] {
            return SearchResult{explanation.lower_bound(), advisor.advise(stop), advisor.complete()};
        }};
    }

    void show_list(Hud& hud) {
        Ui& ui = hud.ui;
        constexpr std::size_t items_per_page = 4;
        const std::size_t count = result_->advice.size();
        const std::size_t list_pages = (count + items_per_page - 1) / items_per_page;
        list_page_ = std::min(list_page_, list_pages - 1);
        if (list_pages > 1) {
            step_buttons(list_page_, list_pages);
            ui.text(fmt::format("{} to {} of {} changes, each by itself", list_page_ * items_per_page + 1,
                                std::min(count, (list_page_ + 1) * items_per_page), count),
                    palette::dim);
        }
        if (!ImGui::BeginTable("advice", 2, ImGuiTableFlags_BordersInnerH)) {
            return;
        }
        ImGui::TableSetupColumn(nullptr, ImGuiTableColumnFlags_WidthStretch);
        ImGui::TableSetupColumn(nullptr, ImGuiTableColumnFlags_WidthFixed, ui.px(58));
        ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {ui.px(8), ui.px(2)});
        for (std::size_t i = list_page_ * items_per_page; i < std::min(count, (list_page_ + 1) * items_per_page); ++i) {
            const Advice& advice = result_->advice[i];
            ImGui::TableNextColumn();
            ImGui::BeginGroup();
            ui.paragraph(advice.change);
            ui.text(fmt::format("{} fewer: from {} to {}", format_count(advice.saving()), format_count(advice.before),
                                pluralize(advice.after, "draw call")),
                    palette::accent);
            if (!advice.caveat.empty()) {
                ui.paragraph(advice.caveat, advice.changes_picture() ? palette::bad : palette::dim);
            }
            ImGui::EndGroup();
            hovered_ = ImGui::IsItemHovered() ? i : hovered_;
            ImGui::TableNextColumn();
            if (ImGui::Button(fmt::format("Apply##{}", i).c_str(), {-FLT_MIN, 0})) {
                apply(hud, advice);
            }
            hovered_ = ImGui::IsItemHovered() ? i : hovered_;
        }
        ImGui::PopStyleVar();
        ImGui::EndTable();
    }

    static void apply(Hud& hud, const Advice& advice) {
        try {
            Settings settings = hud.active();
            advice.apply(settings, hud.atlases(), hud.inspected.scene());
            hud.change() = settings;
            hud.keeps_advised_pages = hud.keeps_advised_pages || advice.kind == Advice::Kind::share_page;
            hud.inspected.retake();
        } catch (const Error& error) {
            hud.message = {error.what(), true};
        }
    }

    ExplanationCache explanation_;
    std::stop_source stop_;
    Task<SearchResult> search_;
    Clock::time_point search_end_;
    std::optional<SearchResult> result_;
    std::size_t list_page_ = 0;
    std::size_t hovered_ = SIZE_MAX;
};

}  // namespace

std::unique_ptr<Panel> make_advice_panel() {
    return std::make_unique<AdvicePanel>();
}

}  // namespace batchwork::hud
