// The Moon Market: a keeper behind her counter, and three shelves of priced wares.
#include <vector>

#include "props.hpp"

namespace art {
namespace {

void stock_shelves(Stage& stage) {
    framed_panel(stage.ground, {{464, 136}, {1232, 552}}, darker(night, 0.35f));
    std::vector<std::string> wares{potion_names.begin(), potion_names.end()};
    wares.insert(wares.end(), gear_names.begin(), gear_names.end());
    wares.insert(wares.end(), {"pie", "cheese"});
    for (int row = 0; row < 3; ++row) {
        const int y = 238 + row * 130;
        pave(stage.ground, "shelf", {{464, y}, {1232, y + 1}}, {64, 16});
        for (int column = 0; column < 8; ++column) {
            const Point foot{526 + column * 92, y + 2};
            const bool on_offer = (row * 8 + column) % 7 == 2;
            stage.ground.put("glow", foot - Point{0, 34}).scaled(1.8f).tinted(faded(on_offer ? ember : plum, 0.6f));
            stage.things.stand(wares[row * 8 + column], foot).moving(on_offer ? "bob" : "");
            price_tag(stage.labels, 5 * (2 + stage.random.below(20 + row * 60)), foot + Point{0, 24});
            if (on_offer) {
                stardust(stage, {foot - Point{36, 76}, foot + Point{36, -8}}, 18);
            }
        }
    }
}

void man_the_counter(Stage& stage) {
    stage.ground.put("glow", {226, 400}).scaled(7).shining(faded(ember, 0.3f));
    stage.things.stand("keeper", {226, 552}).at_depth(500).moving("bob");
    stage.labels.put("label-welcome-traveller", {226, 250});
    for (const int x : {82, 370}) {
        stage.things.stand("window", {x, 232}).scaled(1.5f);
    }
    for (int x = 48; x < 440; x += 96) {
        stage.things.stand("counter", {x - 32, 594}).scaled(1.5f);
    }
    stage.things.stand("orb", {84, 536}).scaled(1.5f).at_depth(594);
    halo(stage, {84, 506}, 140, faded(plum, 0.7f));
    stage.things.stand("cat-0", {366, 540}).scaled(1.5f).at_depth(594).moving("cycle");
    stage.things.stand("cat-1", {1130, 130}).scaled(-1.5f, 1.5f).tinted(steel).moving("cycle");
    for (const Point foot : {Point{24, 532}, Point{42, 538}, Point{130, 534}}) {
        candle(stage, foot, 594);
    }
    for (int i = 0; i < 14; ++i) {
        stage.things.stand("coin", stage.random.around({290, 536}, {22, 6})).scaled(0.8f, 0.6f).at_depth(594);
    }
}

}  // namespace

Stage shop_screen() {
    Stage stage{"shop", Random{2}};
    pave(stage.ground, "brick", {{0, 0}, {1280, 576}}, {32, 32}, rgb(0x9a7c9c));
    lay_planks(stage, {{0, 576}, screen_size}, rgb(0xc0a4b0));
    stage.ground.tile("shade", {0, 576}).scaled(160, 1.5f);
    stage.ground.put("rug", {240, 654}).scaled(1.5f, 1.25f);
    stock_shelves(stage);
    man_the_counter(stage);
    for (int i = 0; i < 7; ++i) {
        stage.things.stand(std::array{"barrel", "crate", "fern"}[i % 3], {470 + i * 42, 616 + i % 2 * 6});
    }
    stage.things.stand("fox-back", {226, 672}).scaled(1.5f).moving("bob");
    bunting(stage, {0, 84}, {440, 84}, 6);
    pave(stage.labels, "awning", {{0, 0}, {1280, 80}}, {80, 80});
    stage.labels.put("title-moon-market", {640, 96});
    stage.labels.put("button-buy", {1070, 664});
    stage.labels.put("button-sell", {1176, 664});
    price_tag(stage.labels, 740, {964, 664});
    stardust(stage, {{20, 260}, {440, 520}}, 70);
    return stage;
}

}  // namespace art
