#include "inn_garden.hpp"

#include <algorithm>

namespace art {
namespace {

constexpr Area terrace{{960, 448}, {1280, 576}};
constexpr Point pond{1170, 648};
constexpr std::array paths{terrace, Area{{448, 608}, {512, 672}}, Area{{0, 672}, {1056, 704}},
                           Area{{992, 576}, {1056, 672}}, Area{{1088, 0}, {1120, 448}}};

bool is_paved(Point p) {
    return std::ranges::any_of(paths, [p](const Area& path) { return path.holds(p); });
}

void lay_lawn(Stage& stage) {
    for (int i = 0; i < 40 * 23; ++i) {
        const Point corner{i % 40 * 32, i / 40 * 32};
        if (is_paved(corner)) {
            stage.ground.tile("cobble", corner);
        } else if (!building.holds(corner)) {
            stage.ground.tile(variant_id("grass", stage.random.below(3)), corner);
        }
    }
}

void place_scenery(Stage& stage) {
    stage.things.put("pond", pond);
    for (const Point foot : {Point{984, 110}, Point{1190, 96}, Point{1030, 230}, Point{1240, 300}, Point{984, 390}}) {
        stage.things.stand("apple-tree", foot).moving("sway");
    }
    for (const Point foot : {Point{1170, 210}, Point{1170, 400}, Point{1050, 70}, Point{1268, 150}}) {
        stage.things.stand("blossom-tree", foot).moving("sway");
    }
    for (const int x : {30, 120, 290, 380, 590, 730, 810, 950}) {
        stage.things.stand("bush", {x, 666});
    }
    for (const int x : {992, 1024, 1056, 1136, 1168, 1200, 1232, 1264}) {
        stage.things.stand("fence", {x, 448});
    }
    for (const Point foot : {Point{432, 672}, Point{528, 672}, Point{966, 590}, Point{1074, 690}, Point{1080, 446}}) {
        stage.things.stand("lamp-post", foot);
        halo(stage, foot - Point{0, 62}, 96, faded(ember, 0.55f));
        stage.lights.put("glow", foot).scaled(2, 1.2f).shining(faded(ember, 0.3f));
    }
    bunting(stage, {930, 384}, {1080, 376}, 4);
    bunting(stage, {1080, 376}, {1280, 384}, 4);
}

void sow_flowers(Stage& stage) {
    for (int planted = 0; planted < 380;) {
        const Point root = stage.random.within({0, 0}, screen_size + Point{0, 6});
        if (!Area{building.low, building.high + Point{6, 14}}.holds(root) && !is_paved(root) &&
            glm::length((root - pond) / Point{88, 56}) > 1) {
            const int sort = stage.random.below(8);
            stage.things.stand(sort < 4 ? variant_id("flower", sort) : "tuft", root).moving("sway");
            ++planted;
        }
    }
}

void release_fireflies(Stage& stage) {
    for (const auto& [area, count] :
         {std::pair{Area{{936, 0}, screen_size}, 150}, std::pair{Area{{0, 636}, {936, 720}}, 60}}) {
        for (int i = 0; i < count; ++i) {
            stage.lights.put("firefly", stage.random.within(area.low, area.high))
                .scaled(stage.random.between(0.5f, 1))
                .shining(faded(gold, 0.9f))
                .moving("drift");
        }
    }
}

}  // namespace

void plant_garden(Stage& stage) {
    lay_lawn(stage);
    place_scenery(stage);
    sow_flowers(stage);
    release_fireflies(stage);
}

}  // namespace art
