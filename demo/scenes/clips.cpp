// A scrolling list with a clip in each row, and a clip that turns.
#include <fmt/format.h>
#include <cmath>

#include "scenes/stage.hpp"

namespace demo {
namespace {

using namespace batchwork;

class ClipsShow : public Stage {
public:
    ClipsShow() {
        add_screen("clips", "Clips",
                   "Clips nest and turn, and cost no draw call. Scroll the list with the up and down keys.");
        const Node list = add_card({{12, 100}, {402, 608}}, "200 rows, a clip in each");
        rows_ =
            scene().add_group(scene().add_group(list, {.position = {14, 44}, .clip = Box{{0, 0}, {374, list_height}}}));
        for (int row = 0; row < row_count; ++row) {
            add_row(row);
        }

        const Node card = add_card({{426, 100}, {402, 608}}, "A turned clip");
        window_ = scene().add_group(card, {.position = {201, 320}});
        scene().add(window_, NineSlice{art("kit/frame"), {284, 284}}, {.anchor = middle});
        // The clip turns with the window, and the harbour is turned back.
        harbour_ = scene().add_group(scene().add_group(window_, {.clip = Box{{-130, -130}, {260, 260}}}));
        scene().add(harbour_, Repeat{art("tile/sea"), {384, 384}}, {.anchor = middle});
        scene().add_sprite(harbour_, art("terrain/sand"),
                           {.position = {80, -50}, .scale = {2, 1.5F}, .anchor = middle});
        scene().add_sprite(harbour_, art("landmark/lighthouse"), {.position = {70, -50}, .anchor = feet});
        scene().add_sprite(harbour_, art("landmark/whale"), {.position = {-100, -60}, .anchor = middle});
        ship_ = scene().add_sprite(harbour_, art("landmark/ship"), {.position = {0, 100}, .anchor = feet});
    }

    void update(const Input& input) override {
        const double speed = input.direction.y != 0 ? 700 * input.direction.y : 40;
        constexpr double length = row_count * row_height - list_height;
        scrolled_ = std::fmod(scrolled_ + speed * input.step + length, length);
        scene().set_position(rows_, {0, -std::round(scrolled_)});

        const auto turn = static_cast<float>(0.3 + 0.25 * input.seconds);
        scene().set_rotation(window_, turn);
        scene().set_rotation(harbour_, -turn);
        scene().set_position(ship_, {std::fmod(230 + 40 * input.seconds, 460) - 230, 100});
    }

private:
    static constexpr int row_count = 200;
    static constexpr int row_height = 64;
    static constexpr int list_height = 550;

    void add_row(int index) {
        const char* ware = wares[index % wares.size()];
        const Node row = scene().add_group(rows_, {.position = {0, index * row_height}});
        scene().add(row, NineSlice{art("kit/panel"), {374, row_height - 6}}, {.color = hue::dusk});
        scene().add_sprite(row, art(fmt::format("icon/{}", ware)), {.position = {8, 5}, .scale = {0.75F, 0.75F}});
        scene().add(row, Text{fmt::format("Lot {}: {}", index + 1, ware), body_font},
                    {.position = {68, 4}, .color = hue::cream});
        const Node rating = scene().add_group(row, {.position = {68, 32}});
        const Repeat hearts{art("icon/heart"), {140, 28}};
        scene().add(rating, hearts, {.scale = {0.75F, 0.75F}, .color = hue::ink});
        scene().add(rating, hearts, {.scale = {0.75F, 0.75F}, .clip = Box{{0, 0}, {between(30, 140), 28}}});
    }

    Node rows_, window_, harbour_, ship_;
    double scrolled_ = 24;
};

}  // namespace

std::unique_ptr<Show> make_clips() {
    return std::make_unique<ClipsShow>();
}

}  // namespace demo
