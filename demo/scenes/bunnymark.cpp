// The customary test of raw speed: one small image, very many times, all of them moving.
#include <imgui.h>

#include <algorithm>
#include <random>

#include "app/assets.hpp"
#include "scenes/show.hpp"

namespace demo {
namespace {

using namespace batchwork;

constexpr int most_bunnies = 1'000'000;
constexpr float bunny_scale = 0.65F;

class Bunnymark : public Show {
public:
    Bunnymark() : Show{Document{}} {
        image_ = document.images.load(asset("inn/character/hare-1.png"), {.name = "hare"});
        document.screens.push_back({"bunnymark", Scene{document.images}, {.background = Color{52, 84, 76}}});
        field_ = glm::vec2{screen().view.size} - bunny_scale * glm::vec2{document.images.size(image_)};
        follow_count({});
    }

    void update(const Input& input) override {
        constexpr float gravity = 1400;
        constexpr float wind = 900;
        if (input.pressed) {
            count_ = std::min(count_ + 100, most_bunnies);
        }
        follow_count(input.pressed ? input.pointer : std::nullopt);

        Scene& scene = screen().scene;
        const auto step = static_cast<float>(std::min(input.step, 0.05));
        const glm::vec2 push = step * (glm::vec2{0, gravity} + wind * input.direction);
        for (Bunny& bunny : bunnies_) {
            // The mean of the two speeds keeps the height of a hop from creeping.
            glm::vec2 place = scene.position(bunny.node) + step * (bunny.velocity + push / 2.0F);
            bunny.velocity += push;
            for (const int axis : {0, 1}) {
                if (place[axis] < 0 || place[axis] > field_[axis]) {
                    bunny.velocity[axis] = place[axis] < 0 ? std::abs(bunny.velocity[axis]) : rebound(axis);
                    place[axis] = std::clamp(place[axis], 0.0F, field_[axis]);
                }
            }
            scene.set_position(bunny.node, place);
        }
    }

    void show_controls() override {
        ImGui::SetNextItemWidth(-FLT_MIN);
        ImGui::SliderInt("##bunnies", &count_, 1, most_bunnies, "%d bunnies",
                         ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp);
        if (ImGui::IsItemHovered()) {
            ImGui::SetTooltip(
                "Ctrl-click to type a number.\nIn the field, the right button adds more and the arrows blow.");
        }
    }

private:
    struct Bunny {
        Node node;
        glm::vec2 velocity;
    };

    float between(float low, float high) { return std::uniform_real_distribution{low, high}(random_); }
    float rebound(int axis) { return axis == 0 ? -between(40, 320) : -between(400, 1400); }

    /// New bunnies start at `source`, or anywhere.
    void follow_count(std::optional<glm::vec2> source) {
        Scene& scene = screen().scene;
        for (; std::ssize(bunnies_) > count_; bunnies_.pop_back()) {
            scene.remove(bunnies_.back().node);
        }
        while (std::ssize(bunnies_) < count_) {
            const auto pastel = [&] { return static_cast<std::uint8_t>(between(170, 255)); };
            const NodeOptions options{
                .position = source.value_or(glm::vec2{between(0, field_.x), between(0, field_.y)}),
                .scale = glm::vec2{bunny_scale},
                .color = {pastel(), pastel(), pastel()}};
            bunnies_.push_back(
                {scene.add_sprite(scene.root(), image_, options), {between(-320, 320), between(-500, 500)}});
        }
    }

    int count_ = 2000;
    Image image_;
    glm::vec2 field_{};
    std::minstd_rand random_;
    std::vector<Bunny> bunnies_;
};

}  // namespace

std::unique_ptr<Show> make_bunnymark() {
    return std::make_unique<Bunnymark>();
}

}  // namespace demo
