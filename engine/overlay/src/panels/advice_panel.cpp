// The lower bound for a held frame, and changes that save draw calls. A worker thread finds both.
#include <fmt/format.h>

#include <batchwork/advice.hpp>
#include <batchwork/error.hpp>
#include <batchwork/tasks.hpp>

#include "panels/controls.hpp"
#include "panels/explained.hpp"
#include "panels/panel.hpp"

namespace batchwork::hud {
namespace {

struct Findings {
    std::size_t lower_bound = 0;
    std::vector<Advice> advice;
    bool complete = false;
};

class AdvicePanel : public Panel {
public:
    ~AdvicePanel() override { stop_.request_stop(); }

    bool holds_the_frame() const override { return true; }

    void mark_picture(Hud& hud) override {
        if (explained_.update(hud)) {
            stop_.request_stop();
            findings_.reset();
            sheet_ = 0;
        }
        do {
            follow_search(hud);
        } while (hud.options.wait && !(findings_ && findings_->complete));

        if (findings_ && hovered_ < findings_->advice.size()) {
            const Advice& advice = findings_->advice[hovered_];
            outline_quads(hud, *explained_, advice.quads, ink::good);
            for (const ViewArea& area : advice.changed) {
                ImGui::GetWindowDrawList()->AddRectFilled(im(hud.to_screen(area.at)),
                                                          im(hud.to_screen(area.at + area.size)), packed(ink::bad, 90));
            }
        }
    }

    void show(Hud& hud) override {
        Ui& ui = hud.ui;
        hovered_ = SIZE_MAX;
        if (!findings_ || hud.pending) {
            return ui.paragraph("Trying changes on this frame...", ink::dim);
        }
        const std::size_t draws = explained_->counts().draw_calls;
        ui.paragraph(fmt::format("Lower bound{}: with these pages, no order takes fewer than {}.",
                                 draws <= findings_->lower_bound ? " reached" : "",
                                 counted(findings_->lower_bound, "draw call")),
                     ink::good);
        if (!findings_->advice.empty()) {
            show_list(hud);
        } else if (findings_->complete) {
            ui.paragraph("No change that was tried saves a draw call.");
        }
        if (!findings_->complete) {
            ui.paragraph("More settings are being planned...", ink::dim);
        }
        if (hud.keeps_advised_pages && ImGui::Button("Let auto move the images again")) {
            hud.atlases().keep(hud.options.document != nullptr ? hud.options.document->plan : Plan{});
            hud.keeps_advised_pages = false;
            hud.subject.retake();
        }
    }

private:
    /// A search is never waited for: one that is out of date is told to stop, and the next starts when it has.
    void follow_search(Hud& hud) {
        const bool wait = hud.options.wait;
        if (search_.valid() && (wait || search_.ready())) {
            Findings findings = search_.get();
            if (!stop_.stop_requested()) {
                findings_ = std::move(findings);
            }
            search_end_ = Clock::now();
        }
        const bool may_have_more =
            findings_ && !findings_->complete && (wait || seconds_between(search_end_, Clock::now()) > 0.5);
        if (search_.valid() || (findings_ && !may_have_more)) {
            return;
        }
        if (wait) {
            hud.atlases().settle();
        }
        stop_ = {};
        const Advisor advisor{hud.subject.recording(), hud.subject.scene(), hud.active(), hud.atlases()};
        search_ = Task<Findings>{[advisor, explanation = *explained_, stop = stop_.get_token()] {
            return Findings{explanation.lower_bound(), advisor.advise(stop), advisor.complete()};
        }};
    }

    void show_list(Hud& hud) {
        Ui& ui = hud.ui;
        constexpr std::size_t on_a_sheet = 4;
        const std::size_t count = findings_->advice.size();
        const std::size_t sheets = (count + on_a_sheet - 1) / on_a_sheet;
        sheet_ = std::min(sheet_, sheets - 1);
        if (sheets > 1) {
            step_buttons(sheet_, sheets);
            ui.text(fmt::format("{} to {} of {} changes, each by itself", sheet_ * on_a_sheet + 1,
                                std::min(count, (sheet_ + 1) * on_a_sheet), count),
                    ink::dim);
        }
        if (!ImGui::BeginTable("advice", 2, ImGuiTableFlags_BordersInnerH)) {
            return;
        }
        ImGui::TableSetupColumn(nullptr, ImGuiTableColumnFlags_WidthStretch);
        ImGui::TableSetupColumn(nullptr, ImGuiTableColumnFlags_WidthFixed, ui.px(58));
        ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {ui.px(8), ui.px(2)});
        for (std::size_t i = sheet_ * on_a_sheet; i < std::min(count, (sheet_ + 1) * on_a_sheet); ++i) {
            const Advice& advice = findings_->advice[i];
            ImGui::TableNextColumn();
            ImGui::BeginGroup();
            ui.paragraph(advice.change);
            ui.text(fmt::format("{} fewer: from {} to {}", grouped(advice.saving()), grouped(advice.before),
                                counted(advice.after, "draw call")),
                    ink::accent);
            if (!advice.caveat.empty()) {
                ui.paragraph(advice.caveat, advice.changes_picture() ? ink::bad : ink::dim);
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
            advice.apply(settings, hud.atlases(), hud.subject.scene());
            hud.change() = settings;
            hud.keeps_advised_pages = hud.keeps_advised_pages || advice.kind == Advice::Kind::share_page;
            hud.subject.retake();
        } catch (const Error& error) {
            hud.message = {error.what(), true};
        }
    }

    Explained explained_;
    std::stop_source stop_;
    Task<Findings> search_;
    Clock::time_point search_end_;
    std::optional<Findings> findings_;
    std::size_t sheet_ = 0;
    std::size_t hovered_ = SIZE_MAX;
};

}  // namespace

std::unique_ptr<Panel> make_advice_panel() {
    return std::make_unique<AdvicePanel>();
}

}  // namespace batchwork::hud
