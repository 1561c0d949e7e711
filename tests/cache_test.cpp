// A cache is only ever an optimisation, and with a material it is a post effect.

#include "support/minimal_device.hpp"
#include "support/still_scene.hpp"
#include "support/workspace.hpp"

namespace test {
namespace {

class Caches : public StillScene {
protected:
    /// Draws frames with no change, and returns how many draws refreshed pictures.
    std::size_t rest(int frames) {
        std::size_t refreshes = 0;
        for (; frames > 0; --frames) {
            refreshes += renderer.render(scene, view).refresh_draws;
        }
        return refreshes;
    }
    std::size_t atlas_bytes() { return renderer.atlases(images).describe({}).bytes; }
};

TEST_F(Caches, ACachedGroupOfLooseImagesIsOneQuadWhileItMoves) {
    const Node group = scene.add_group(root, {.cache = true});
    std::vector<Node> nodes(200);
    for (Node& node : nodes) {
        node = scene.add_sprite(group, images.add(random_bitmap(random, {9, 9})),
                                {.position = glm::round(random.within({0, 0}, {150, 150}))});
    }
    const Settings loose{.strategy = "none"};
    EXPECT_EQ(draws(scene, view, loose), 201);
    EXPECT_EQ(renderer.stats().refresh_draws, 200);
    for (int step = 1; step < 5; ++step) {
        scene.set_position(group, {7 * step, -3 * step});
        EXPECT_EQ(draws(scene, view, loose), 1);
        EXPECT_EQ(renderer.stats().quads, 1);
        EXPECT_TRUE(same_picture(draw(scene, view, loose), plain.snapshot(scene, view), 2));
    }
    scene.set_rotation(group, 0.3F);
    draw(scene, view, loose);
    scene.set_position(group, {40, 9});
    EXPECT_EQ(draws(scene, view, loose), 1);
    EXPECT_TRUE(same_picture(draw(scene, view, loose), plain.snapshot(scene, view), 2, 0.999));
    EXPECT_EQ(images.all().size(), 201);
    EXPECT_EQ(renderer.atlases(images).describe({.strategy = "none", .batching = Batching::reorder}).pages, 201);
}

TEST_F(Caches, ACacheRefreshesWhenAnythingInItChangesAndAtItsNewResolution) {
    const Node group = scene.add_group(root, {.position = {10.25F, 10.75F}, .cache = true});
    const Node node = fill(group, 3).back();
    const Node neighbour = fill(root, 1).back();
    const std::vector<std::function<void()>> changes{[] {},
                                                     [&] {
                                                         scene.set_position(node, {9, 9});
                                                     },
                                                     [&] {
                                                         scene.set_color(group, {255, 255, 255, 99});
                                                     },
                                                     [&] {
                                                         images.replace(block, {{2, 2}, green});
                                                     },
                                                     [&] {
                                                         view.camera = {glm::dvec2{20, 20}, 5};
                                                     },
                                                     [&] { scene.remove(node); }};
    for (const auto& change : changes) {
        change();
        EXPECT_EQ(frame().refresh_draws, 1);
        scene.set_position(neighbour, glm::round(random.within({0, 0}, {9, 9})));
        EXPECT_EQ(frame().refresh_draws, 0);
        EXPECT_EQ(renderer.stats().draw_calls, 1);
        EXPECT_EQ(rest(20), 0);
    }
    scene.set_blend(scene.children(group)[0], Blend::multiply);
    EXPECT_EQ(frame().refresh_draws, 0);
}

TEST_F(Caches, ACacheHoldsLightOnlyWhereNothingLiesOverIt) {
    view.background = Color{200, 200, 200};
    const Node group = scene.add_group(root, {.cache = true});
    scene.add(group, Rectangle{{50, 50}}, {.blend = Blend::add});
    const Node shade = scene.add(group, Rectangle{{50, 50}}, {.color = {0, 0, 0, 128}});
    EXPECT_EQ(frame().refresh_draws, 0);
    scene.set_position(shade, {50, 0});
    EXPECT_EQ(rest(20), 1);
    EXPECT_EQ(frame().quads, 1);
}

TEST_F(Caches, CachesAndPanelsFollowAnImagesOptions) {
    const Image image = images.add(random_bitmap(random, {12, 12}));
    const Node panel = scene.add(root, NineSlice{image, {30, 30}}, {.scale = {4, 4}, .cache = true});
    frame();
    images.set_options(image, {.filter = Filter::nearest});
    EXPECT_EQ(frame().refresh_draws, 1);
    images.set_options(image, {.borders = {4, 4, 4, 4}});
    const Bitmap followed = draw(scene, view);
    scene.set_figure(panel, NineSlice{image, {30, 30}, glm::vec4{4}});
    EXPECT_TRUE(same_picture(followed, draw(scene, view)));
}

TEST_F(Caches, EachInsetHasItsOwnPictureOfACache) {
    fill(scene.add_group(root, {.cache = true}), 400);
    view.insets.push_back({.camera = {glm::dvec2{0, 0}, 2}, .viewport = Viewport{{0, 0}, view.size}});
    for (int i = 0; i < 5; ++i) {
        view.insets.push_back({.viewport = Viewport{{40 * i, 200}, {30, 30}}});
    }
    EXPECT_EQ(frame().refresh_draws, 7);
    EXPECT_EQ(frame().refresh_draws, 0);
}

TEST_F(Caches, ARecordedCacheFollowsThePixelsOfItsImages) {
    scene.add_sprite(root, block, {.cache = true});
    const Recording recording{scene, view};
    renderer.snapshot(recording, {});
    images.replace(block, {{2, 2}, green});
    EXPECT_EQ(count_of(renderer.snapshot(recording, {}), green), 4);
}

TEST_F(Caches, AMaterialOnACacheIsAPostEffectInEveryMode) {
    const Material swap{Shader{"vec4 shade(vec2 uv) { vec4 c = texture(image, uv); return vec4(c.bgr, c.a); }"}};
    const Node group = scene.add_group(root, {.material = swap, .cache = true});
    const Node sheet = scene.add(group, Rectangle{{30, 20}}, {.color = red});
    EXPECT_EQ(count_of(one_picture(scene, view), blue), 600);
    scene.set_figure(sheet, Rectangle{{1e5F, 20}});
    view.camera.center = {5000, 128};
    EXPECT_EQ(count_of(one_picture(scene, view), blue), 256 * 20);
    for (const bool visible : {false, true}) {
        scene.set_visible(sheet, visible);
        EXPECT_EQ(count_of(draw(scene, view), blue), visible ? 256 * 20 : 0);
    }
}

TEST_F(Caches, WhatAPictureCannotReproduceIsDrawnPlainly) {
    for (const char* name : {"fragcoord_cache.json", "snap_cache.json", "turned_cache.json"}) {
        Document document = open_document(source_dir / "tests/faults" / name);
        Screen& screen = document.screen();
        const Bitmap cached = one_picture(screen.scene, screen.view);
        screen.scene.set_cache(screen.scene.children(screen.scene.root())[0], false);
        EXPECT_TRUE(same_picture(cached, draw(screen.scene, screen.view), 1)) << name;
    }
}

TEST_F(Caches, NothingIsResampledAsTheCameraCreeps) {
    for (const Filter filter : {Filter::nearest, Filter::linear}) {
        scene.add_sprite(root, images.add(random_bitmap(random, {30, 30}), {.filter = filter}),
                         {.position = random.within({0, 0}, {200, 200}), .cache = true});
    }
    for (int step = 0; step < 24; ++step) {
        view.snap_to_pixels = step >= 12;
        view.camera.center = {128 + 0.4 * step, 128};
        frame();
    }
    rest(40);
    view.camera.center->x += 0.4;
    EXPECT_EQ(frame().refresh_draws, 0) << "a camera that snaps moves pictures by whole pixels";
}

TEST_F(Caches, WithSnappingNoFlagOrClearedClipMovesANode) {
    view.snap_to_pixels = true;
    const Node group = scene.add_group(root, {.position = {10.4F, 10.4F}});
    scene.add_sprite(group, block, {.position = {4.4F, 4.4F}});
    const Bitmap before = draw(scene, view);
    scene.set_clip(group, Box{{0, 0}, {50, 50}});
    draw(scene, view);
    scene.set_clip(group, std::nullopt);
    EXPECT_TRUE(same_picture(draw(scene, view), before));
    scene.set_static(group, true);
    EXPECT_TRUE(same_picture(draw(scene, view), before));
    scene.set_cache(group, true);
    EXPECT_TRUE(same_picture(draw(scene, view), before));
}

TEST_F(Caches, LightInPremultipliedArtTargetsAndShadersIsCutOffAsWhenDrawnPlainly) {
    view.background = Color{200, 200, 200};
    Bitmap glow{{20, 20}, {200, 200, 200, 0}};
    glow.premultiplied = true;
    const Image target = images.add_target({20, 20});
    images.replace(target, glow);
    const Material glowing{Shader{"vec4 shade(vec2 uv) { return vec4(0.8, 0.8, 0.8, 0.0); }"}};
    for (const auto& [image, material] : {std::pair{images.add(glow), Material{}}, {target, {}}, {block, glowing}}) {
        scene.remove_children(root);
        const Node group = scene.add_group(root, {.cache = true});
        scene.add_sprite(group, image, {.material = material});
        EXPECT_EQ(frame().refresh_draws, 1);
        scene.add(group, Rectangle{{10, 10}}, {.color = {0, 0, 0, 128}});
        EXPECT_EQ(frame().refresh_draws, 0);
    }
}

TEST_F(Caches, AnEdgeThroughPixelCentresFallsAsInTheWindow) {
    scene.add(scene.add_group(root, {.cache = true}), Rectangle{{9, 9}}, {.position = {3.5F, 3.5F}});
    renderer.render(scene, view);
    const Bitmap cached = renderer.read_pixels(view.size);
    plain.render(scene, view);
    EXPECT_TRUE(same_picture(cached, plain.read_pixels(view.size)));
}

TEST_F(Caches, AGroupThatKeepsChangingIsDrawnPlainlyUntilItRests) {
    const Node group = scene.add_group(root, {.cache = true});
    fill(group, 300);
    std::size_t refreshes = 0;
    for (int step = 0; step < 60; ++step) {
        scene.set_color(group, {.a = static_cast<std::uint8_t>(255 - step)});
        refreshes += frame().refresh_draws;
    }
    EXPECT_LE(refreshes, 3);
    EXPECT_EQ(rest(70), 1);
    EXPECT_EQ(frame().quads, 1);
}

TEST_F(Caches, AmongManyTheSmallOnesAreDrawnPlainlyUntilTheyGrow) {
    std::vector<Node> groups(70);
    std::ranges::generate(groups, [&] { return scene.add_sprite(root, block, {.cache = true}); });
    EXPECT_EQ(frame().refresh_draws, 0);
    EXPECT_TRUE(scene.options(groups[30]).cache);
    fill(groups[30], 600);
    EXPECT_EQ(rest(1), 1);
    EXPECT_EQ(frame().quads, 70);

    scene.set_material(groups[5], Material{Shader{"vec4 shade(vec2 uv) { return texture(image, uv).gbra; }"}});
    EXPECT_GT(frame().refresh_draws, 0) << "a post effect is never left out";

    rest(1);
    std::ranges::for_each(std::span{groups}.last(6), [&](Node group) { scene.remove(group); });
    EXPECT_EQ(rest(4), 62) << "once they are few, each has a picture";
}

TEST_F(Caches, ManyThatChangeAtOnceAreRedrawnOverSeveralFramesWithExactCounts) {
    for (int i = 0; i < 100; ++i) {
        fill(scene.add_group(root, {.position = {i, 2 * i}, .cache = true}), 600);
    }
    EXPECT_EQ(rest(1), 100);
    scene.set_color(root, red);
    for (const std::size_t expected : {32, 32, 32, 4, 0}) {
        const FrameStats stats = renderer.render(scene, view);
        EXPECT_EQ(stats.refresh_draws, expected);
        EXPECT_EQ(renderer.atlases(images).count(Recording{scene, view}, {}).quads, stats.quads - 600 * expected);
        EXPECT_TRUE(
            same_picture(renderer.read_pixels(view.size), plain.snapshot(Recording{scene, view}, unbatched), 1));
    }
}

TEST_F(Caches, MemoryFollowsWhatIsInView) {
    const Material same{Shader{"vec4 shade(vec2 uv) { return texture(image, uv); }"}};
    for (const Material& material : {Material{}, same}) {
        scene.remove_children(root);
        for (int i = 0; i < 100; ++i) {
            const Node group = scene.add_group(root, {.position = {500 * i, 0}, .material = material, .cache = true});
            scene.add(group, Rectangle{material ? glm::vec2{300, 170} : glm::vec2{500}}, {.color = green});
            for (int child = 0; child < 600; ++child) {
                scene.add(group, Circle{2}, {.position = {30 + child / 3, 100}});
            }
        }
        std::size_t most = 0;
        std::size_t refreshes = 0;
        for (int step = 0; step < 60; ++step) {
            view = {.size = {640, 360}, .camera = {glm::dvec2{160 + 250 * step, 90}, 2}};
            refreshes += rest(1);
            most = std::max(most, atlas_bytes());
        }
        EXPECT_GE(refreshes, 20);
        EXPECT_LE(most, 32 << 20);
        view.camera.center->y = -5000;
        EXPECT_EQ(rest(130), 0);
        EXPECT_LT(atlas_bytes(), 4096);
    }
}

TEST_F(Caches, AFrameWithOneOutOfViewInAStaticGroupCanBeCaptured) {
    const Node scenery = scene.add_group(root, {.is_static = true});
    scene.add_sprite(scenery, block);
    scene.add_sprite(scene.add_group(scenery, {.position = {5000, 0}, .cache = true}), block);
    const Workspace space;
    write_files(Capture{Recording{scene, view}, {}, renderer}.files(space / "capture"));
    Document replay = open_document(space / "capture/scene.json");
    EXPECT_TRUE(same_picture(draw(replay.screen().scene, replay.screen().view), draw(scene, view)));
}

TEST_F(Caches, AnEffectShowsInsideAnyNumberOfPlainOnes) {
    Node parent = root;
    for (int depth = 0; depth < 2 * limits::cache_nesting; ++depth) {
        parent = scene.add_group(parent, {.cache = true});
    }
    const Material swap{Shader{"vec4 shade(vec2 uv) { return texture(image, uv).bgra; }"}};
    scene.add_sprite(scene.add_group(parent, {.material = swap, .cache = true}), block, {.color = red});
    EXPECT_EQ(count_of(one_picture(scene, view), blue), 4);
}

TEST_F(Caches, AnEffectsColourAppliesAfterItsShader) {
    Document document = open_document(source_dir / "tests/faults/post_effect_colour.json");
    EXPECT_EQ(one_picture(document.screen().scene, document.screen().view).at(4, 4), (Color{0, 0, 128, 128}));
}

TEST_F(Caches, AnEffectThatChangesNothingIsExactAtAnyFractionOfAPixel) {
    const Node group = scene.add_group(root);
    scene.add_sprite(group, images.add(random_bitmap(random, {30, 30}), {.filter = Filter::nearest}),
                     {.position = {4.3F, 4.3F}});
    const Material same{Shader{"vec4 shade(vec2 uv) { return texture(image, uv); }"}};
    Scene with_effect{images};
    const Node effect = with_effect.add_group(with_effect.root(), {.material = same, .cache = true});
    with_effect.add_sprite(effect, scene.image(scene.children(group)[0]), {.position = {4.3F, 4.3F}});
    for (int step = 0; step < 16; ++step) {
        view.snap_to_pixels = step >= 8;
        scene.set_position(group, glm::vec2{10 + 0.37F * step});
        with_effect.set_position(effect, scene.position(group));
        EXPECT_TRUE(same_picture(draw(with_effect, view), draw(scene, view), 1)) << step;
    }
}

TEST_F(Caches, OnADeviceWithSmallTexturesACacheIsDrawnPlainlyAndAnEffectCoarsely) {
    const support::HeadlessContext wide{{1500, 64}};
    view.size = {1500, 64};
    const Material swap{Shader{"vec4 shade(vec2 uv) { return texture(image, uv).bgra; }"}};
    scene.add(scene.add_group(root, {.cache = true}), Rectangle{{1400, 10}}, {.color = green});
    scene.add(scene.add_group(root, {.material = swap, .cache = true}), Rectangle{{1400, 10}},
              {.position = {0, 20}, .color = red});
    scene.add(scene.add_group(root, {.material = swap, .cache = true}), Rectangle{{9000, 10}},
              {.position = {0, 40}, .color = red});
    {
        Renderer device{minimal_loader};
        EXPECT_EQ(device.render(scene, view).refresh_draws, 2);
        const Bitmap picture = device.read_pixels(view.size);
        EXPECT_EQ(count_of(picture, green), 14000);
        EXPECT_EQ(picture.at(1390, 25), blue);
        EXPECT_EQ(picture.at(1410, 25), transparent);
        EXPECT_EQ(picture.at(1490, 45), blue);
    }
    context.make_current();
}

}  // namespace
}  // namespace test
