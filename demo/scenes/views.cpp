// Cameras and viewports: insets, a turned camera, parallax, a letterbox with snapping, and a render target.
#include <imgui.h>
#include <algorithm>
#include <cmath>

#include "scenes/stage.hpp"

namespace demo {
namespace {

using namespace batchwork;

class ViewsShow : public Stage {
public:
    ViewsShow() {
        add_insets();
        add_parallax();
        add_letterbox();
        add_target();
    }

    void update(const Input& input) override {
        const double time = input.seconds;
        View& view = screen().view;
        if (screen_index == insets) {
            const glm::vec2 ship = sail(scene(), ship_, time);
            view.insets[1].camera.center = ship;
            view.insets[1].camera.rotation = scene().rotation(ship_);
            view.camera.rotation += input.direction.x * input.step;
        } else if (screen_index == parallax) {
            view.camera.center->x =
                std::clamp(view.camera.center->x + (60 + 500 * input.direction.x) * input.step, 640.0, 7000.0);
            scene().set_position(rambler_, {view.camera.center->x - 200, 668});
        } else if (screen_index == letterboxed) {
            view.snap_to_pixels = snapped_;
            view.camera.center = glm::vec2{200, 112} + 30.0F * heading(0.15 * time);
        } else {
            sail(document.screens[insets].scene, ship_, time);
            for (std::size_t i = 0; i < pictures_.size(); ++i) {
                scene().set_rotation(pictures_[i], 0.07F * heading(time + 2.0 * static_cast<double>(i)).y);
            }
        }
    }

    void draw_targets(Renderer& renderer) override {
        if (screen_index == target) {
            renderer.render_to(target_, document.screens[insets].scene, {.camera = {island, 0.7}, .layers = {0, 0}});
        }
    }

    void show_controls() override {
        if (screen_index == letterboxed) {
            ImGui::Checkbox("Snap to pixels", &snapped_);
            ImGui::SameLine();
            if (bool whole = screen().letterbox->scaling == Scaling::whole; ImGui::Checkbox("Whole scale", &whole)) {
                fit_letterbox(whole ? Scaling::whole : Scaling::any);
            }
        }
    }

private:
    enum ScreenIndex : std::uint8_t { insets, parallax, letterboxed, target };

    static constexpr glm::vec2 island{420, 410};

    static glm::vec2 sail(Scene& sea, Node ship, double time) {
        const double angle = 0.3 * time - 1.2;
        sea.set_position(ship, island + 250.0F * heading(angle));
        sea.set_rotation(ship, static_cast<float>(angle) + full_turn / 4);
        return sea.position(ship);
    }

    void add_insets() {
        add_screen("insets", "Insets", "Three cameras on one scene, in one draw. Left and right turn the large one.");
        scene().add(root(), Repeat{art("tile/sea"), {2048, 2048}}, {.position = {640, 360}, .anchor = middle});
        for (const auto& [ground, reach] :
             {std::pair{"terrain/shallows", 165.0F}, {"terrain/sand", 135.0F}, {"terrain/meadow", 112.0F}}) {
            scene().add_sprite(root(), art(ground),
                               {.position = island, .scale = glm::vec2{reach / 48}, .anchor = middle});
            for (int i = 0; i < 18; ++i) {
                scene().add_sprite(
                    root(), art(ground),
                    {.position = island + between(0.9F, 1.1F) * reach * heading(double{full_turn} * i / 18),
                     .anchor = middle});
            }
        }
        const Node town = scene().add_group(root(), {.position = island, .sort_by_y = true});
        scene().add_sprite(town, art("landmark/castle"), {.position = {0, 30}, .anchor = feet});
        constexpr std::array things{"landmark/house-a",  "plant/fir",        "landmark/house-b",
                                    "plant/small-maple", "landmark/house-c", "plant/small-oak"};
        for (int i = 0; i < 16; ++i) {
            scene().add_sprite(town, art(things[i % things.size()]),
                               {.position = glm::vec2{0, 15} + between(95, 125) * heading(double{full_turn} * i / 16),
                                .anchor = feet});
        }
        ship_ = scene().add_sprite(root(), art("landmark/ship"), {.anchor = feet});
        sail(scene(), ship_, 0);

        // Each inset leaves out the caption's layer, and lies on one that shows no layer, as its border.
        for (const auto& [x, zoom] : {std::pair{844, 1.3}, {1062, 0.3}}) {
            screen().view.insets.push_back(
                {.background = hue::ink, .viewport = Viewport{{x - 4, 468}, {210, 240}}, .layers = {1, 1}});
            screen().view.insets.push_back(
                {.camera = {island, zoom}, .viewport = Viewport{{x, 472}, {202, 232}}, .layers = {0, 0}});
        }
    }

    /// A row of pictures that follows the camera by `factor`.
    void add_distance(float factor, float y, float gap, float scale, Color tint,
                      const std::vector<const char*>& pictures) {
        const Node row = scene().add_group(root(), {.color = tint, .scroll = {{factor, 1}, glm::vec2{640, 360}}});
        for (float x = -400; x < 1700 + 6400 * factor; x += between(0.6F, 1.4F) * gap) {
            scene().add_sprite(
                row, art(any_of(pictures)),
                {.position = {x, y + between(0, 24)}, .scale = glm::vec2{scale * between(0.8F, 1.2F)}, .anchor = feet});
        }
    }

    void add_parallax() {
        add_screen("parallax", "Parallax", "Each group follows the camera by its own factor. Hold left or right.",
                   Color::hex(0xa5d8ee));
        screen().view.camera.center = {640, 360};
        add_distance(0.05F, 250, 330, 1.3F, {}, {"terrain/cloud-a", "terrain/cloud-b"});
        add_distance(0.15F, 560, 190, 2.8F, Color::hex(0xd0dcff), {"terrain/mountain-a", "terrain/mountain-b"});
        scene().add(root(), Rectangle{{9000, 500}}, {.position = {-600, 540}, .color = Color::hex(0x6fae6a)});
        add_distance(0.35F, 556, 26, 1.1F, Color::hex(0xc8e0e8), {"plant/fir"});
        add_distance(0.6F, 606, 130, 1.4F, {},
                     {"landmark/house-a", "landmark/house-b", "plant/small-oak", "plant/small-maple"});
        scene().add(root(), Repeat{art("tile/cobble"), {9000, 32}}, {.position = {-600, 650}});
        add_distance(1, 636, 380, 1.4F, {}, {"plant/apple-tree", "plant/blossom-tree", "furniture/lamp-post"});
        rambler_ = scene().add_group(root(), {.position = {440, 668}, .scale = {1.4F, 1.4F}, .anchor = feet});
        scene().play(rambler_, walk_of("fox"));
        add_distance(1.6F, 730, 150, 2, {}, {"plant/bush"});
    }

    void fit_letterbox(Scaling scaling) {
        const Letterbox box{{400, 225}, scaling};
        screen().letterbox = box;
        screen().view = letterbox({1280, 720}, box.size, box.scaling);
    }

    void add_letterbox() {
        add_screen("letterbox", "Letterbox",
                   "400 by 225, scaled by a whole number and snapped to pixels. Resize the window.");
        fit_letterbox(Scaling::whole);
        const Node caption = scene().find("caption");
        scene().set_position(caption, {4, 4});
        scene().set_scale(caption, glm::vec2{1.0F / 3} * 0.96F);
        scene().add(root(), Repeat{art("tile/grass-b"), {512, 352}}, {.position = {-64, -64}});
        scene().add_sprite(root(), art("tile/pond"), {.position = {70, 110}});
        for (int i = 0; i < 7; ++i) {
            scene().add_sprite(root(), art(i % 2 == 0 ? "plant/small-oak" : "plant/small-maple"),
                               {.position = {70 * i - 20, 30}});
            scene().play(scene().add_group(root(), {.position = {20 + 56 * i, i == 1 || i == 2 || i == 3 ? 64 : 140}}),
                         walk_of(folk[i]), 0.5);
        }
    }

    void add_target() {
        add_screen("target", "Render target",
                   "The first screen, drawn into an image in each frame, and hung three times.");
        target_ = document.images.add_target({480, 480}, {.name = "island", .tags = {{"kind", "target"}}});
        scene().add(root(), Repeat{art("tile/brick"), {1280, 720}}, {.color = Color::hex(0x70608a)});
        for (const auto& [place, scale, tint] : {std::tuple{glm::vec2{290, 140}, 1.0F, Color{}},
                                                 {glm::vec2{700, 250}, 0.42F, hue::gold},
                                                 {glm::vec2{1040, 470}, 0.42F, hue::lilac}}) {
            const Node picture = pictures_.emplace_back(scene().add_group(root(), {.position = place}));
            scene().add(picture, NineSlice{art("kit/frame"), glm::vec2{480 * scale + 24}}, {.anchor = {0.5F, 0}});
            scene().add_sprite(picture, target_,
                               {.position = {0, 12}, .scale = glm::vec2{scale}, .anchor = {0.5F, 0}, .color = tint});
        }
    }

    Node ship_, rambler_;
    Image target_;
    std::vector<Node> pictures_;
    bool snapped_ = true;
};

}  // namespace

std::unique_ptr<Show> make_views() {
    return std::make_unique<ViewsShow>();
}

}  // namespace demo
