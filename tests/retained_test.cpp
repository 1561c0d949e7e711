// What does not change costs nothing: static groups, instances and hidden quads.

#include "support/painter.hpp"
#include "support/still_scene.hpp"
#include "support/workspace.hpp"

namespace test {
namespace {

using Retained = StillScene;

TEST_F(Retained, AStaticGroupTakesOneDrawAndUploadsNothingAsItOrTheCameraMoves) {
    const Node before = scene.add_sprite(root, block, {.visible = false});
    const Node group = scene.add_group(root, {.is_static = true});
    const std::vector<Node> blocks = fill(group, 1000);
    EXPECT_EQ(draws(scene, view, unbatched), 1000);
    EXPECT_EQ(frame().draw_calls, 1);
    for (int step = 0; step < 12; ++step) {
        scene.set_position(step % 2 == 0 ? group : before, {step, 0});
        view.camera.center = {128, 128 + 4 * (step % 6)};
        EXPECT_EQ(frame().uploaded_bytes, 0);
    }
    scene.set_color(blocks[999], red);
    view.camera.center = {};
    EXPECT_THAT(frame().uploaded_bytes, AllOf(testing::Gt(0), testing::Le(16 * 36)));
}

TEST_F(Retained, AStaticGroupHasNoCapacityAndIsCulledInParts) {
    fill(scene.add_group(root, {.is_static = true}), 60000);
    EXPECT_EQ(frame().draw_calls, 1);
    EXPECT_THAT(renderer.stats().quads, AllOf(testing::Ge(12800), testing::Lt(13400)));
    view.camera.center = {128, 900};
    EXPECT_EQ(frame().uploaded_bytes, 0);
}

TEST_F(Retained, WithoutBeingToldOnlyWhatChangedIsUploaded) {
    const std::vector<Node> nodes = fill(root, 20000);
    view.camera.zoom = 0.5;
    view.camera.center = {100, 200};
    EXPECT_GT(frame().uploaded_bytes, 19000 * 36);
    *view.camera.center -= 10;
    EXPECT_EQ(frame().uploaded_bytes, 0);
    scene.set_position(nodes[5000], {50, 50});
    EXPECT_EQ(frame().uploaded_bytes, 16 * sizeof(glm::vec2));
    renderer.settings().batching.skip_unchanged = false;
    EXPECT_GT(renderer.render(scene, view).uploaded_bytes, 19000 * 36);
}

TEST_F(Retained, LargeGroupsStayRightAsNodesComeAndGo) {
    const std::array groups{scene.add_group(root, {.position = {3, 0}}),
                            scene.add_group(root, {.position = {0, 5}, .sort_by_y = true})};
    std::vector<Node> nodes = fill(groups[0], 1500);

    for (int step = 0; step < 60; ++step) {
        for (int i = 0; i < 30; ++i) {
            Node& node = nodes[random.below(1500)];
            scene.remove(node);
            node = scene.add_sprite(groups[random.below(2)], block,
                                    {.position = glm::round(random.within({0, 0}, {40, 40})),
                                     .color = random.color(),
                                     .z = random.chance(0.02F) ? -1.0F : 0});
            if (random.chance(0.2F)) {
                scene.add_sprite(node, block, {.position = {1, 1}, .color = random.color()});
            }
        }
        scene.set_position(groups[step % 2], {step, 0});
        ASSERT_TRUE(same_picture(draw(scene, view), paint(scene, view).picture, 1)) << step;
    }
}

TEST_F(Retained, AGroupFarFromTheOriginKeepsItsFineDetail) {
    const Node group = scene.add_group(root);
    scene.add_sprite(group, images.add(random_bitmap(random, {9, 9})), {.position = {10.3F, 20.6F}});
    const Bitmap near = draw(scene, view);
    scene.set_position(group, {1e7F, 0});
    view.camera.center = {1e7 + 128, 128};
    EXPECT_TRUE(same_picture(draw(scene, view), near));
}

TEST_F(Retained, AGroupKeepsItsPoseWhenAPartOfItTurnsOutFar) {
    const Node whole = scene.add_group(root, {.position = {30, 0}, .color = green});
    fill(scene.add_group(whole), 600);
    fill(scene.add_group(whole, {.position = {70000, 0}}), 600);
    EXPECT_TRUE(same_picture(draw(scene, view), paint(scene, view).picture, 1));
}

TEST_F(Retained, ASpanOfInstancesStaysOpenAcrossAQuery) {
    Instances instances{images, block, 1};
    const Node node = scene.add(root, instances);
    frame();
    const std::span<glm::vec2> positions = instances.positions();
    EXPECT_EQ(scene.pick(view, {1, 1}), node);
    positions[0] = {50, 0};
    EXPECT_EQ(draw(scene, view).at(50, 0), white);
}

TEST_F(Retained, AMillionInstancesTakeOneDrawAndOnlyChangesAreUploaded) {
    Instances instances{images, block, 1'000'000};
    std::ranges::fill(instances.scales(), glm::vec2{0});
    scene.add(root, instances);
    EXPECT_EQ(draws(scene, view), 1);
    EXPECT_EQ(renderer.stats().quads, 1'000'000);
    instances.scales(500'000, 1)[0] = {1, 1};
    EXPECT_EQ(count_of(draw(scene, view), white), 4);
    EXPECT_EQ(renderer.stats().uploaded_bytes, 16 * 32);
}

TEST_F(Retained, InstancesDrawAsSpritesDo) {
    const NodeOptions shared{.position = {9, 9}, .anchor = {0.5F, 1}, .blend = Blend::screen};
    const Image other = images.add(random_bitmap(random, {9, 14}));
    Instances instances{images, block, 300};
    const Node node = scene.add(root, instances, shared);
    Scene sprites{images};
    const Node group = sprites.add_group(sprites.root(), {.position = shared.position});
    for (std::size_t i = 0; i < instances.size(); ++i) {
        NodeOptions options = shared;
        options.position = instances.positions()[i] = random.within({0, 0}, {250, 250});
        options.rotation = instances.rotations()[i] = random.between(0, 6);
        options.color = instances.colors()[i] = random.color();
        sprites.add_sprite(group, instances.images()[i] = i % 2 == 0 ? block : other, options);
    }
    EXPECT_TRUE(same_picture(draw(scene, view), draw(sprites, view), 2, 0.999));
    images.remove(other);
    EXPECT_TRUE(same_picture(draw(scene, view), draw(sprites, view), 2, 0.999));
    EXPECT_THROW(instances.positions(299, 2), Error);
    EXPECT_THROW(scene.add(root, instances), Error);
    scene.remove(node);
    EXPECT_NO_THROW(scene.add(root, instances));
}

TEST_F(Retained, QuadsThatOpaqueOnesHideAreDroppedWithThePictureUnchanged) {
    Bitmap disc{{32, 32}, transparent};
    for (int i = 0; i < 32 * 32; ++i) {
        const float inside = 15 - std::hypot(i % 32 - 15.5F, std::floor(i / 32.0F) - 15.5F);
        disc.pixels[i] = random.color(static_cast<int>(255 * std::clamp(inside, 0.0F, 1.0F)));
    }
    const std::array pictures{images.add(disc), images.add({{25, 31}, green})};
    const Node clipped = scene.add_group(root, {.z = 1, .clip = Box{{31, 17}, {100, 90}}});
    for (int i = 0; i < 3000; ++i) {
        scene.add_sprite(i % 9 == 0 ? clipped : root, random.pick(pictures),
                         {.position = random.within({-20, -20}, {260, 260}),
                          .rotation = i % 11 == 0 ? 1.0F : 0,
                          .scale = {i % 2 == 0 ? 1 : -1.3F, 1},
                          .color = random.color(i % 5 == 0 ? 200 : 255),
                          .blend = static_cast<Blend>(i % 7 == 0 ? 1 : 0)});
    }
    Settings all{};
    all.batching.occlude = false;
    for (const bool snapped : {false, true}) {
        view = {.size = {255, 251}, .snap_to_pixels = snapped};
        const Bitmap whole = draw(scene, view, all);
        const std::size_t quads = renderer.stats().quads;
        EXPECT_TRUE(same_picture(draw(scene, view), whole));
        EXPECT_LT(renderer.stats().quads, quads * 2 / 3);
    }
}

}  // namespace
}  // namespace test
