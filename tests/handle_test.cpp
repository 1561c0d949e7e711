// A handle that has gone stale is never followed, and one that is kept stays good.

#include "support/gl_test.hpp"
#include "support/pictures.hpp"
#include "support/workspace.hpp"

namespace test {
namespace {

class Handles : public GlTest {
protected:
    Image block = images.add({{2, 2}, white});
    Scene scene{images};
    View view{.size = {64, 64}};
};

TEST_F(Handles, OfADestroyedOwnerAreRefusedByOneAtTheSameAddress) {
    Image old_image;
    Node old_node;
    for (int life = 0; life < 50; ++life) {
        Images owner;  // The allocator gives each the address of the one before.
        const Image image = owner.add({{1, 1}, red});
        Scene its_scene{owner};
        const Node node = its_scene.add_sprite(its_scene.root(), image);
        EXPECT_THROW(its_scene.set_position(std::exchange(old_node, node), {1, 1}), Error);
        EXPECT_THROW(owner.size(std::exchange(old_image, image)), Error);
    }
}

TEST_F(Handles, ACanvasDrawsNothingForAnImageThatWasRemovedSince) {
    Canvas canvas{images};
    for (int warm_frames = 0; warm_frames < 2; ++warm_frames) {
        const Image removed = images.add({{4, 4}, red});
        for (int frame = 0; frame < warm_frames; ++frame) {
            canvas.draw(removed, {0, 0});
            renderer.render(canvas, view);
        }
        canvas.draw(removed, {0, 0});
        images.remove(removed);
        ASSERT_EQ(images.add({{4, 4}, blue}).index, removed.index);
        EXPECT_EQ(renderer.render(canvas, view).quads, 0);
    }
}

TEST_F(Handles, ASamplerRefusesAnImageOfOtherImagesAndReadsWhiteForARemovedOne) {
    Material masked{Shader{"uniform sampler2D mask; vec4 shade(vec2 uv) { return texture(mask, uv); }"}};
    const Node node = scene.add_sprite(scene.root(), block, {.material = masked});
    const Image foreign = Images{}.add({{1, 1}, red});
    masked.set("mask", foreign);
    for (int frame = 0; frame < 2; ++frame) {
        EXPECT_THAT(error_of([&] { draw(scene, view); }), AllOf(HasSubstr("mask"), HasSubstr("other Images")));
    }
    EXPECT_THROW(scene.add_sprite(node, block, {.material = masked}), Error);
    EXPECT_EQ(scene.size(), 2);

    const Image own = images.add({{1, 1}, green});
    masked.set("mask", own);
    EXPECT_EQ(count_of(draw(scene, view), green), 4);
    const Recording recording{scene, view};
    images.remove(own);
    images.add({{1, 1}, blue});
    EXPECT_EQ(count_of(draw(scene, view), white), 4);
    EXPECT_FALSE(recording.current());
}

TEST_F(Handles, AStaleRecordingIsNotCounted) {
    scene.add_sprite(scene.root(), block);
    const Recording recording{scene, view};
    images.remove(block);
    Atlases atlases{images};
    EXPECT_THAT(error_of([&] { atlases.count(recording, {}); }), HasSubstr("record it again"));
    EXPECT_THROW(atlases.resident_bytes(recording, {}), Error);
}

TEST_F(Handles, TheLowestLayerIsALayerLikeAnyOther) {
    scene.add_sprite(scene.root(), block, {.color = red});
    const Node under = scene.add_sprite(scene.root(), block);
    scene.set_layer(under, INT_MIN);
    EXPECT_EQ(scene.options(under).layer, INT_MIN);
    EXPECT_EQ(count_of(draw(scene, view), red), 4);
}

TEST_F(Handles, ASpanOfInstancesIsFollowedHoweverItIsKept) {
    Instances instances{images, block, 100};
    scene.add(scene.root(), instances);
    std::ranges::fill(instances.positions(), glm::vec2{-9});
    const std::span<glm::vec2> positions = instances.positions(40, 20);
    Color* const color = instances.colors(45, 1).data();
    std::optional scales{instances.scales().subspan(45)};
    for (int step = 1; step < 5; ++step) {
        positions[5] = {step * 10, 0};
        *color = step % 2 == 0 ? red : green;
        scales->front() = {step, 1};
        if (step == 4) {
            scales.reset();
        }
        const Bitmap picture = draw(scene, view);
        EXPECT_EQ(picture.at(step * 10, 0), *color);
        EXPECT_EQ(count_of(picture, *color), 4 * step);
        EXPECT_EQ(renderer.render(scene, view).uploaded_bytes, 0) << "a kept span uploads only what is written";
    }
    positions[5] = {0, 30};
    instances.resize(100'000);
    EXPECT_EQ(draw(scene, view).at(0, 30), red);
}

TEST_F(Handles, AReferenceToAnInstanceOutlivesItsSpanAndQueriesUntilTheFrame) {
    Instances instances{images, block, 1};
    const Node node = scene.add(scene.root(), instances);
    for (const float x : {10.0F, 20.0F}) {
        glm::vec2& position = *std::ranges::max_element(instances.positions(), {}, &glm::vec2::x);
        scene.bounds(node);
        position = {x, 0};
        EXPECT_EQ(draw(scene, view).at(static_cast<int>(x), 0), images.bitmap(block).at(0, 0));
    }
}

TEST_F(Handles, ARecordingOutlivesTheCachesThatItShows) {
    const Node group = scene.add_sprite(scene.root(), block, {.id = "panel", .cache = true});
    std::optional<Recording> recording{std::in_place, scene, view};
    EXPECT_FALSE(images.find("cached panel"));
    scene.set_scale(group, {20, 20});
    draw(scene, view);
    scene.remove(group);
    draw(scene, view);
    ASSERT_TRUE(recording->current());
    EXPECT_EQ(count_of(renderer.snapshot(*recording, {}), white), 4);

    const Settings loose{.strategy = "none"};
    EXPECT_EQ(renderer.atlases(images).describe(loose).pages, 2);
    recording.reset();
    draw(scene, view);
    EXPECT_EQ(renderer.atlases(images).describe(loose).pages, 1);
}

}  // namespace
}  // namespace test
