// The Lantern Isles: an overworld with forests, mountains, towns and the roads between them.
#include <algorithm>
#include <vector>

#include "props.hpp"

namespace art {
namespace {

// In the order of `place_names`.
constexpr std::array<Point, place_names.size()> places{
    {{560, 400}, {850, 270}, {260, 230}, {850, 540}, {300, 500}, {1160, 400}}};

Shape land() {
    return ellipse(560, 360, 330, 170) | ellipse(290, 250, 130, 110) | ellipse(830, 240, 170, 110) |
           ellipse(320, 490, 150, 80) | ellipse(810, 500, 120, 70) | ellipse(590, 190, 120, 60) |
           circle(1160, 390, 26) | circle(1130, 130, 22) | circle(430, 220, 60);
}

void raise_land(Stage& stage) {
    const Shape shore = land();
    std::vector<Point> coast;
    std::vector<Point> inland;
    for (int i = 0; i < 32 * 18; ++i) {
        const Point cell = Point{i % 32, i / 32} * 40.0f;
        const Point at = stage.random.around(cell, {6, 6});
        if (shore.distance(cell) < -42) {
            inland.push_back(cell);
        } else if (shore.distance(at) < 4) {
            coast.push_back(at);
        }
    }
    for (const auto& [image, size] : {std::pair{"shallows", 1.3f}, {"sand", 1.0f}, {"meadow", 0.8f}}) {
        for (const Point at : coast) {
            stage.ground.put(image, at).scaled(size).turned(at.x);
        }
    }
    // Plain squares cover the same ground as patches in half the pixels.
    for (const Point cell : inland) {
        stage.ground.put("panel", cell).scaled(7).tinted(meadow);
    }
}

/// Joins the inn to every place on its island. Returns the points of the roads.
std::vector<Point> build_roads(Stage& stage) {
    std::vector<Point> points;
    for (std::size_t place = 1; place + 1 < places.size(); ++place) {
        for (int step = 0; step <= 64; ++step) {
            const float along = step / 64.0f;
            points.push_back(glm::mix(places[0], places[place], along) + Point{0, 22 * std::sin(along * 6.28f)});
            stage.ground.put("road", points.back());
        }
        stage.things.stand(frame_id("knight", static_cast<int>(place % 3)), points[points.size() - 30])
            .scaled(0.6f)
            .walking_to(points[points.size() - 40]);
    }
    return points;
}

void found_towns(Stage& stage) {
    constexpr std::array buildings{"inn", "castle", "spire", "house-b", "house-c", "lighthouse"};
    for (std::size_t i = 0; i < places.size(); ++i) {
        stage.things.stand(buildings[i], places[i]);
        stage.labels.put(std::string{"label-"} + place_names[i], places[i] + Point{0, 22});
    }
    for (const Point town : {places[3], places[4]}) {
        for (const Point offset : {Point{-48, -8}, Point{46, -14}, Point{-20, -44}, Point{26, -52}}) {
            stage.things.stand(variant_id("house", stage.random.below(3)), town + offset);
        }
    }
    for (const Point corner : {Point{380, 500}, Point{446, 486}, Point{176, 490}, Point{680, 490}}) {
        stage.ground.tile("field", corner);
    }
    stage.things.stand("mountain-b", {1130, 146}).scaled(0.6f);
    stage.labels.put("marker", places[0] - Point{0, 108}).moving("bob");
    halo(stage, places[5] - Point{0, 74}, 110, faded(gold, 0.6f));
    stardust(stage, {places[2] - Point{44, 130}, places[2] + Point{44, -30}}, 40);
    plume(stage, "steam", places[0] + Point{20, -90}, {16, 36}, 12, faded(cream, 0.5f));
}

void grow_wilds(Stage& stage, const std::vector<Point>& roads) {
    for (int i = 0; i < 9; ++i) {
        stage.things.stand(variant_id("mountain", i / 2 % 2), {450 + i * 36, 200 + i % 3 * 28 - i % 2 * 22});
    }
    const Shape open_land = land().grown(2) - box(390, 120, 790, 280) - box(160, 480, 760, 570);
    const Shape settled = stroke(roads, 44);
    for (int i = 0; i < 2200; ++i) {
        const Point at = stage.random.within({0, 0}, screen_size);
        const bool near_town = std::ranges::any_of(places, [at](Point p) { return glm::distance(at, p) < 84; });
        if (open_land.distance(at) > 0 || settled.distance(at - Point{0, 14}) < 0 || near_town) {
            continue;
        }
        if (std::sin(at.x / 58) + std::cos(at.y / 47) > -0.3f) {
            stage.things.stand(at.y < 330   ? "fir"
                               : i % 5 == 0 ? "small-maple"
                                            : "small-oak",
                               at)
                .scaled(0.8f)
                .moving("sway");
        } else {
            stage.ground.put(i % 4 == 0 ? "hill" : variant_id("flower", i % 4), at).scaled(0.75f);
        }
    }
}

void stir_the_sea(Stage& stage) {
    const Shape shore = land();
    for (int i = 0; i < 320; ++i) {
        const Point at = stage.random.within({0, 0}, screen_size);
        if (shore.distance(at) > 74) {
            stage.ground.put("ripple", at).tinted(faded(sky, 0.5f)).moving("twinkle");
        }
    }
    stage.things.stand("ship", {1040, 620}).moving("bob");
    stage.things.stand("ship", {70, 420}).scaled(0.75f).moving("bob");
    stage.things.stand("whale", {760, 690}).moving("bob");
    int variant = 0;
    for (const Point at : {Point{80, 110}, Point{1050, 250}, Point{400, 650}, Point{900, 60}, Point{1230, 200}}) {
        stage.lights.put(variant_id("cloud", variant++ % 2), at).moving("drift");
    }
}

}  // namespace

Stage map_screen() {
    Stage stage{"map", Random{6}};
    pave(stage.ground, "sea", {{0, 0}, screen_size}, {64, 64});
    raise_land(stage);
    const std::vector<Point> roads = build_roads(stage);
    found_towns(stage);
    grow_wilds(stage, roads);
    stir_the_sea(stage);
    stage.labels.put("title-the-lantern-isles", {640, 40});
    stage.labels.put("compass", {1192, 632});
    return stage;
}

}  // namespace art
