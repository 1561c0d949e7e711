// Compares one frame under two settings: side by side, as a difference image, or against no batching at all.
#include <fmt/format.h>

#include <algorithm>

#include "difference.hpp"
#include "panels/controls.hpp"
#include "panels/panel.hpp"
#include "ui/texture.hpp"

namespace batchwork::hud {
namespace {

std::string describe_difference(const Difference& difference) {
    if (difference.differing == 0) {
        return "Every pixel is identical.";
    }
    if (difference.beyond_rounding == 0) {
        return fmt::format("The same picture, but for rounding in {}: at most {} in 255.",
                           pluralize(difference.differing, "pixel"), difference.largest);
    }
    return fmt::format("{}: off by more than rounding in {} of {}, at most by {} in 255.",
                       difference.same_picture() ? "The same picture" : "The pictures differ",
                       format_count(difference.beyond_rounding), pluralize(difference.map.pixels.size(), "pixel"),
                       difference.largest);
}

class ComparePanel : public Panel {
public:
    bool holds_the_frame() const override { return shows_difference_; }

    void draw_over_scene(Hud& hud) override {
        other_counts_.reset();
        const Settings other = other_settings(hud);
        if (!hud.atlases().prepare(other) && !hud.options.wait) {
            return;
        }
        const Recording& frame = hud.inspected.recording();
        const glm::vec2 size = hud.to_screen(frame.view().size);
        if (shows_difference_) {
            other_counts_ = hud.atlases().count(frame, other);
            update_difference(hud, frame, other);
            ImGui::GetWindowDrawList()->AddImage(difference_->texture.id(), {0, 0}, to_imgui(size));
            return;
        }
        const int from_x = static_cast<int>(divider_ / 100 * frame.view().size.x);
        other_counts_ = hud.renderer.render(frame, other, {.paint = hud.options.paint, .from_x = from_x});

        const float x = hud.to_screen({from_x, 0}).x;
        const float margin = hud.ui.px(10);
        ImGui::GetWindowDrawList()->AddLine({x, 0}, {x, size.y}, packed(palette::plain), hud.ui.px(2));
        hud.ui.badge({x - margin, size.y - margin}, {1, 1}, caption(hud.active(), hud.sample.stats), palette::accent);
        hud.ui.badge({x + margin, size.y - margin}, {0, 1}, caption(other, *other_counts_));
    }

    void show(Hud& hud) override {
        Ui& ui = hud.ui;
        Settings left = hud.wanted();
        if (show_side(hud, "Left", left, hud.sample.stats)) {
            hud.change() = left;
        }
        if (Settings right = other_settings(hud); show_side(hud, "Right", right, other_counts_)) {
            strategy_ = right.strategy;
            switches_ = right.batching;
        }
        ImGui::Separator();
        ImGui::BeginDisabled(shows_difference_);
        label(ui, "Divider", 60);
        ImGui::SliderFloat("##divider", &divider_, 0, 100, "%.0f%%", ImGuiSliderFlags_AlwaysClamp);
        ImGui::EndDisabled();
        ImGui::Checkbox("Show the difference", &shows_difference_);
        ui.hint("Blue where a pixel only rounds otherwise, magenta where it differs by more");
        if (shows_difference_ && difference_) {
            ui.paragraph(difference_->verdict.text, difference_->verdict.problem ? palette::bad : palette::good);
        }
        ImGui::Separator();
        if (ImGui::Button("Verify")) {
            verify(hud);
        }
        ImGui::SameLine();
        ui.text("Check the left side against no batching", palette::dim);
        if (verified_) {
            ui.paragraph(verified_->text, verified_->problem ? palette::bad : palette::good);
        }
    }

private:
    struct CachedDifference {
        CachedDifference(GlLoader loader, const Difference& difference, Recording of, Settings a, Settings b)
            : texture{loader, difference.map},
              verdict{describe_difference(difference), !difference.same_picture()},
              frame{std::move(of)},
              left{std::move(a)},
              right{std::move(b)} {}

        Texture texture;
        Message verdict;
        Recording frame;
        Settings left;
        Settings right;
    };

    static std::string caption(const Settings& settings, const FrameCounts& counts) {
        return fmt::format("{}, {}: {}", settings.strategy, name_of(settings.batching),
                           pluralize(counts.draw_calls, "draw call"));
    }

    Settings other_settings(const Hud& hud) const {
        const std::vector<Strategy>& strategies = hud.costs.strategies();
        Settings other = hud.active();
        other.strategy = std::ranges::count(strategies, strategy_, &Strategy::id) != 0 ? strategy_ : strategies[0].id;
        other.batching = switches_.value_or(other.batching);
        return other;
    }

    static bool show_side(Hud& hud, const char* side, Settings& settings, const std::optional<FrameCounts>& counts) {
        std::vector<std::string> names(hud.costs.strategies().size());
        std::ranges::transform(hud.costs.strategies(), names.begin(), &Strategy::id);
        std::size_t chosen = std::ranges::find(names, settings.strategy) - names.begin();
        ImGui::PushID(side);
        label(hud.ui, side, 60);
        ImGui::SetNextItemWidth(hud.ui.px(170));
        bool changed = hud.ui.choose("##strategy", names, chosen);
        settings.strategy = changed ? names[chosen] : settings.strategy;
        ImGui::SameLine();
        hud.ui.right(counts ? pluralize(counts->draw_calls, "draw call") : "planning...");
        label(hud.ui, "", 60);
        changed = choose_mode(hud.ui, settings) || changed;
        ImGui::PopID();
        return changed;
    }

    void update_difference(Hud& hud, const Recording& frame, const Settings& other) {
        if (!difference_ || difference_->frame != frame || difference_->left != hud.active() ||
            difference_->right != other) {
            const Difference difference{hud.renderer.snapshot(frame, hud.active()),
                                        hud.renderer.snapshot(frame, other)};
            difference_.emplace(hud.loader, difference, frame, hud.active(), other);
        }
    }

    void verify(Hud& hud) {
        const Recording& frame = hud.inspected.recording();
        const Settings plain{.strategy = "none", .batching = Batching::off};
        const Bitmap reference = hud.renderer.snapshot(frame, plain);
        const std::size_t reference_draws = hud.renderer.stats().draw_calls;
        const Difference difference{hud.renderer.snapshot(frame, hud.active()), reference};
        verified_ = {fmt::format("{}, against {} with mode off. {}", caption(hud.active(), hud.renderer.stats()),
                                 format_count(reference_draws), describe_difference(difference)),
                     !difference.same_picture()};
    }

    std::string strategy_;
    std::optional<Switches> switches_;  ///< While unset, the left side's switches are used.
    float divider_ = 33;
    bool shows_difference_ = false;
    std::optional<FrameCounts> other_counts_;
    std::optional<CachedDifference> difference_;
    std::optional<Message> verified_;
};

}  // namespace

std::unique_ptr<Panel> make_compare_panel() {
    return std::make_unique<ComparePanel>();
}

}  // namespace batchwork::hud
