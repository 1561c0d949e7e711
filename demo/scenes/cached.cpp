// Groups that are drawn once into a texture, and a material on one as a post effect.
#include <algorithm>

#include "app/assets.hpp"
#include "scenes/stage.hpp"

namespace demo {
namespace {

using namespace batchwork;

class CachedShow : public Stage {
public:
    CachedShow() {
        techniques = {{"Caches", &Switches::caches}};
        add_poster();
        add_lake();
    }

    void update(const Input& input) override {
        if (screen_index == 0) {
            // A picture can be moved only by whole pixels. At a fraction of one, the group is drawn plainly.
            const glm::dvec2 pixel = input.view.to_pixel(glm::vec2{40, 130} + 20.0F * heading(input.seconds));
            scene().set_position(poster_, input.view.to_world(glm::round(pixel)));
            const Node picked = input.clicked ? scene().pick(input.view, input.pixel) : Node{};
            if (picked && scene().parent(picked) == poster_ && scene().image(picked)) {
                scene().set_color(picked, any_of(hue::bright));
            }
        } else {
            water_.set("seconds", static_cast<float>(input.seconds));
        }
    }

private:
    void add_poster() {
        add_screen("group", "A cached group",
                   "200 images are one quad, even under none (press 1). Click one to repaint it.");
        screen().view.snap_to_pixels = true;  // A group with an edge through the centres of pixels is drawn plainly.
        poster_ = scene().add_group(root(), {.position = {60, 130}, .cache = true});
        scene().add(poster_, NineSlice{art("kit/frame"), {760, 548}});
        int place = 0;
        for (const Image image : document.images.load_folder(asset("inn"))) {
            const glm::vec2 size = document.images.size(image);
            const glm::vec2 cell{place % 17, place / 17};
            scene().add_sprite(poster_, image,
                               {.position = glm::vec2{40, 40} + 42.5F * cell,
                                .scale = glm::vec2{std::min(1.0F, 38 / std::max(size.x, size.y))},
                                .anchor = middle});
            ++place;
        }
    }

    void add_lake() {
        add_screen("effect", "A post effect",
                   "A material on a cached group shades all of it. Edit assets/shaders/water.frag.", hue::ink);
        const Box whole{{0, 0}, {1280, 720}};
        const Node town = scene().add_group(root(), {.material = water_, .clip = whole, .cache = true});
        scene().add(town, Rectangle{whole.size}, {.color = Color::hex(0x4a3f80)});
        scene().add_sprite(town, art("vfx/glow"),
                           {.position = {420, 440}, .scale = {24, 11}, .anchor = middle, .color = hue::ember});
        for (int peak = 0; peak < 8; ++peak) {
            scene().add_sprite(town, art("terrain/mountain-a"),
                               {.position = {180 * peak, 436},
                                .scale = glm::vec2{between(1.8F, 2.6F)},
                                .anchor = feet,
                                .color = hue::lilac});
        }
        scene().add(town, Rectangle{{1280, 18}}, {.position = {0, 416}, .color = hue::grass});
        constexpr std::array street{"landmark/lighthouse", "plant/fir",       "landmark/house-a", "landmark/inn",
                                    "plant/blossom-tree",  "landmark/castle", "landmark/house-b", "landmark/spire"};
        for (std::size_t i = 0; i < 13; ++i) {
            scene().add_sprite(town, art(street[i % street.size()]),
                               {.position = {50 + 100 * i, 424}, .scale = {1.2F, 1.2F}, .anchor = feet});
        }
    }

    Node poster_;
    Material water_{Shader::load(asset("shaders/water.frag"))};
};

}  // namespace

std::unique_ptr<Show> make_cached() {
    return std::make_unique<CachedShow>();
}

}  // namespace demo
