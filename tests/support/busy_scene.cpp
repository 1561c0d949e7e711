#include "support/busy_scene.hpp"

#include "support/workspace.hpp"

namespace test {

BusyScene::BusyScene(unsigned seed)
    : RandomScene{seed, {.nodes = 30}}, font_{load_font(images, source_dir / "assets/fonts/pixel.fnt")} {
    const Shader tinting{R"(uniform vec3 tint = vec3(1.0); uniform float share; uniform sampler2D mask;
        vec4 shade(vec2 uv) { return texture(image, uv) * vec4(tint, 1.0) * mix(1.0, texture(mask, uv).a, share); })",
                         "tinting"};
    const Image mask = images.add(random_bitmap(random, {9, 9}));
    materials_ = {Material{tinting}.set("tint", red), Material{tinting}.set("share", 0.7F).set("mask", mask)};
    Bitmap glow{{12, 12}, {90, 60, 7, 40}};
    glow.premultiplied = true;
    palette.push_back(images.add(glow, {"image0"}));
    palette.push_back(images.add({{70, 60}, random.color()}, {"wall"}));

    for (int i = 0; i < 6; ++i) {
        NodeOptions group = anywhere();
        group.id = "group" + std::to_string(i);
        group.clip = random.chance(0.3F) ? std::optional{Box{{-20, -20}, {50, 40}}} : std::nullopt;
        group.is_static = random.chance(0.1F);
        group.cache = random.chance(0.1F);
        group.material = group.cache && random.chance(0.3F) ? materials_[0] : Material{};
        add_figures(scene.add_group(scene.root(), group));
    }
    if (random.chance(0.3F)) {
        Instances sparks{images, palette[2], 40};
        std::ranges::generate(sparks.positions(), [&] { return random.within({-30, -30}, {200, 150}); });
        scene.add(scene.root(), sparks);
    }
    for (const Material& material : materials_) {
        scene.add_sprite(scene.root(), palette[4], {.position = {70, 50}, .material = material});
    }
    if (random.chance(0.3F)) {
        add_map();
    }
    if (random.chance(0.2F)) {
        view.insets.push_back({.camera = {.zoom = 0.3}, .background = blue, .viewport = Viewport{{100, 10}, {45, 35}}});
    }
    view.snap_to_pixels = random.chance(0.2F);
    view.camera.rotation = random.chance(0.2F) ? 0.3 : 0;
    view.pixel_ratio = random.chance(0.2F) ? 1.25 : 1;
    if (random.chance(0.2F)) {
        view.viewport = Viewport{{10, 6}, {140, 100}};
        view.bars = black;
    }
}

NodeOptions BusyScene::anywhere() {
    return {.position = random.within({0, 0}, view.size),
            .rotation = random.chance(0.3F) ? random.between(0, 6) : 0,
            .color = random.chance(0.4F) ? random.color(200) : white};
}

/// Two layers, of which the upper covers some of the lower.
void BusyScene::add_map() {
    TileSet tiles{images};
    const std::array kinds{Tile{0}, tiles.add(images.add({{16, 16}, random.color()}, {"ground"})),
                           tiles.add(palette[3])};
    for (int i = 0; i < 2; ++i) {
        TileLayer layer{tiles, {.grid = {.cell_size = {16, 16}}}};
        for (int cell = 0; cell < 100; ++cell) {
            layer.set({cell % 10, cell / 10}, random.pick(kinds) | (random.chance(0.3F) ? flip::diagonal : 0));
        }
        add_tiles(scene, scene.root(), layer, {.z = -3});
    }
}

void BusyScene::add_figures(Node parent) {
    for (int i = 0; i < 6; ++i) {
        NodeOptions options = anywhere();
        options.position = random.within({-30, -30}, {30, 30});
        options.blend = random.chance(0.2F) ? Blend::add : Blend::normal;
        options.material = random.chance(0.15F) ? random.pick(materials_) : Material{};
        const Image image = random.pick(palette);
        const std::array<Figure, 8> figures{
            Text{"Gold: 12", font_},
            Rectangle{{45, 30}},
            Circle{9},
            Polygon{{{0, 0}, {20, 3}, {16, 18}, {-4, 12}}},
            Crop{image, {{0, 0}, glm::vec2{images.size(image)} / 2.0F}},
            Repeat{palette.back(), {90, 20}},
            Mesh{image, {{{0, 0}, {0, 0}}, {{30, 4}, {1, 0}}, {{6, 25}, {0.5F, 1}}}},
            Line{{0, 0}, {30, 12}, 2},
        };
        if (random.chance(0.01F)) {
            scene.add(parent, Callback{[](const Callback::Context&) {}});
        } else if (random.chance(0.4F)) {
            scene.add_sprite(parent, image, options);
        } else {
            scene.add(parent, random.pick(figures), options);
        }
    }
}

}  // namespace test
