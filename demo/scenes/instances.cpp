// A galaxy of up to a million instances, written through spans.
#include <imgui.h>
#include <algorithm>
#include <cmath>

#include "scenes/stage.hpp"

namespace demo {
namespace {

using namespace batchwork;

class InstancesShow : public Stage {
public:
    InstancesShow() {
        techniques = {{"Instancing", &Switches::instancing}, {"Skip unchanged", &Switches::skip_unchanged}};
        add_screen("instances", "Instances",
                   "One node and one buffer. Slide up to a million, and hold some still to upload less.",
                   Color::hex(0x0b0818));
        const Node disc = scene().add_group(root(), {.position = {440, 420}, .rotation = -0.35F, .scale = {1, 0.66F}});
        scene().add_sprite(disc, art("vfx/glow"),
                           {.scale = {7, 7}, .anchor = middle, .color = hue::ember.faded(0.3), .blend = Blend::add});
        scene().add(disc, stars_, {.anchor = middle, .blend = Blend::add});
        follow_count();
    }

    void update(const Input& input) override {
        follow_count();
        // Only the span that is asked for is uploaded again.
        const glm::vec2 turn = heading(-0.15 * input.step);
        for (glm::vec2& star : stars_.positions(0, stars_.size() * moving_percent_ / 100)) {
            star = {star.x * turn.x - star.y * turn.y, star.x * turn.y + star.y * turn.x};
        }
        turned_ -= 0.15 * input.step;
    }

    void show_controls() override {
        ImGui::SetNextItemWidth(0.6F * ImGui::GetContentRegionAvail().x);
        ImGui::SliderInt("##stars", &count_, 1000, 1'000'000, "%d stars",
                         ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp);
        ImGui::SameLine();
        ImGui::SetNextItemWidth(-FLT_MIN);
        ImGui::SliderInt("##moving", &moving_percent_, 0, 100, "%d%% move", ImGuiSliderFlags_AlwaysClamp);
    }

private:
    void follow_count() {
        const auto count = static_cast<std::size_t>(count_);
        if (count == stars_.size()) {
            return;
        }
        const std::size_t first = std::min(stars_.size(), count);
        stars_.resize(count);
        const std::span<glm::vec2> positions = stars_.positions(first);
        const std::span<Color> colors = stars_.colors(first);
        for (std::size_t i = 0; i < positions.size(); ++i) {
            const float outwards = between(0, 1);
            const float arm = full_turn / 3 * static_cast<float>(i % 3);
            const float stray = between(0, 1) * between(0, 1);
            positions[i] =
                400 * outwards * heading(turned_ + arm + 5 * outwards) + 110 * stray * heading(between(0, full_turn));
            colors[i] = hue::bright[static_cast<std::size_t>(3.9F * outwards + between(0, 1))].faded(0.6);
        }
        // More stars are smaller, so the galaxy keeps its brightness.
        std::ranges::fill(stars_.scales(), glm::vec2{std::min(1.0F, 80 / std::sqrt(static_cast<float>(count)))});
    }

    Instances stars_{document.images, art("vfx/stardust")};
    int count_ = 20'000;
    int moving_percent_ = 100;
    double turned_ = 0;
};

}  // namespace

std::unique_ptr<Show> make_instances() {
    return std::make_unique<InstancesShow>();
}

}  // namespace demo
