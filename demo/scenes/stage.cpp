#include "scenes/stage.hpp"

#include <cmath>

#include "app/assets.hpp"

namespace demo {

using namespace batchwork;

glm::vec2 heading(double radians) {
    return {std::cos(radians), std::sin(radians)};
}

Stage::Stage()
    : Show{Document{}},
      body_font{load_font(document.images, asset("fonts/body.fnt"), {.tags = {{"kind", "font"}}})},
      pixel_font{load_font(document.images, asset("fonts/pixel.fnt"),
                           {.filter = Filter::nearest, .tags = {{"kind", "font"}}})} {
    mode = Batching::full;
}

void Stage::add_screen(std::string name, std::string title, std::string hint, Color background) {
    screen_index = document.screens.size();
    document.screens.push_back({std::move(name), Scene{document.images}, {.background = background}});

    const Node caption =
        scene().add_group(root(), {.position = {12, 12}, .layer = caption_layer, .id = "caption", .scroll = {{0, 0}}});
    scene().add(caption, NineSlice{art("kit/panel"), {816, 76}}, {.color = hue::ink.faded(0.88)});
    scene().add(caption, Text{std::move(title), pixel_font},
                {.position = {16, 8}, .scale = {3, 3}, .color = hue::gold});
    scene().add(caption, Text{std::move(hint), body_font}, {.position = {16, 42}, .color = hue::cream});
}

Image Stage::art(const std::string& name) {
    if (const Image known = document.images.find(name)) {
        return known;
    }
    const std::string kind = name.substr(0, name.find('/'));
    const std::string folder = kind == "kit" || kind == "block" ? "stage/" : "inn/";
    const glm::ivec4 borders{name == "kit/panel" || name == "kit/frame" ? 16 : 0};
    return document.images.load(asset(folder + name + ".png"),
                                {.name = name, .tags = {{"kind", kind}}, .borders = borders});
}

Animation Stage::walk_of(const std::string& name) {
    const std::string stem = "character/" + name;
    return Animation::of({art(stem + "-1"), art(stem + "-0"), art(stem + "-1"), art(stem + "-2")}, 8);
}

Node Stage::add_card(Box box, std::string title) {
    const Node card = scene().add_group(root(), {.position = box.at});
    scene().add(card, NineSlice{art("kit/panel"), box.size}, {.color = hue::card});
    scene().add(card, Text{std::move(title), pixel_font}, {.position = {14, 10}, .scale = {2, 2}, .color = hue::lilac});
    return card;
}

}  // namespace demo
