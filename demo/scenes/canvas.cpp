// No scene at all: each frame says what to draw, in order.
#include <cmath>

#include "scenes/stage.hpp"

namespace demo {
namespace {

using namespace batchwork;

class CanvasShow : public Stage {
public:
    CanvasShow() {
        document.screens.push_back({"canvas", Scene{document.images}, {.background = hue::ink}});
        for (const char* ware : wares) {
            icons_.push_back(art(std::string{"icon/"} + ware));
        }
    }

    void update(const Input& input) override {
        seconds_ = input.seconds;
        centre_ += (input.pointer.value_or(home) - centre_) * static_cast<float>(1 - std::exp(-3 * input.step));
    }

    Canvas* paint() override {
        canvas_.clear();
        canvas_.draw(glow_, centre_,
                     {.scale = {9, 9}, .anchor = middle, .color = hue::lilac.faded(0.4), .blend = Blend::add});
        for (int ring = 0; ring < 4; ++ring) {
            const int count = 14 + 6 * ring;
            const auto radius = static_cast<float>(130 + 50 * ring);
            for (int i = 0; i < count; ++i) {
                const double angle = double{full_turn} * i / count + (ring % 2 == 0 ? 0.25 : -0.2) * seconds_;
                const float size = 0.62F + 0.12F * heading(3 * angle + 2 * seconds_).y;
                canvas_.draw(
                    icons_[(i + 5 * ring) % icons_.size()], centre_ + radius * heading(angle),
                    {.rotation = static_cast<float>(angle) + full_turn / 4, .scale = {size, size}, .anchor = middle});
            }
        }
        canvas_.draw(keeper_, centre_, {.scale = {0.65F, 0.65F}, .anchor = middle});
        canvas_.draw("Canvas", pixel_font, {28, 20}, {.scale = {3, 3}, .color = hue::gold});
        canvas_.draw("No scene: each frame says \"draw this here\", in one batch. Move the pointer.", body_font,
                     {28, 54}, {.color = hue::cream});
        return &canvas_;
    }

    void teach(Atlases& atlases) override { atlases.learn("canvas", {paint()->scene(), screen().view}); }

private:
    static constexpr glm::vec2 home{420, 404};

    Canvas canvas_{document.images};
    Image glow_ = art("vfx/glow");
    Image keeper_ = art("character/keeper");
    std::vector<Image> icons_;
    glm::vec2 centre_ = home;
    double seconds_ = 0;
};

}  // namespace

std::unique_ptr<Show> make_canvas() {
    return std::make_unique<CanvasShow>();
}

}  // namespace demo
