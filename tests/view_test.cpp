// Viewports, cameras, targets, picking and animation.

#include <numbers>

#include "support/gl_test.hpp"
#include "support/pictures.hpp"
#include "support/workspace.hpp"

namespace test {
namespace {

class Views : public GlTest {
protected:
    Node square(Color color, const NodeOptions& options = {}, Node parent = {}) {
        return scene.add_sprite(parent ? parent : scene.root(), images.add({{4, 4}, color}), options);
    }
    /// The top left pixel of that colour.
    static glm::ivec2 first(const Bitmap& picture, Color color) {
        const auto at = static_cast<int>(std::ranges::find(picture.pixels, color) - picture.pixels.begin());
        return {at % picture.size.x, at / picture.size.x};
    }

    Scene scene{images};
    View view{.size = {64, 48}};
};

TEST_F(Views, EachDrawsAndClearsOnlyItsViewport) {
    square(red, {.position = {-2, -2}});
    renderer.render(scene, {.size = view.size, .background = blue, .viewport = Viewport{{0, 0}, {32, 48}}});
    renderer.render(scene, {.size = view.size,
                            .camera = {glm::dvec2{0, 0}, 2},
                            .background = green,
                            .viewport = Viewport{{32, 0}, {32, 48}}});
    renderer.render(scene, {.size = view.size, .background = std::nullopt, .viewport = Viewport{{10, 30}, {1, 8}}});
    const Bitmap picture = renderer.read_pixels(view.size);
    EXPECT_EQ(count_of(picture, blue), 32 * 48 - 4 - 2);
    EXPECT_EQ(count_of(picture, green), 32 * 48 - 64);
    EXPECT_EQ(picture.at(10, 31), red);
}

TEST_F(Views, InsetsShareTheFramesDrawAndShowOnlyTheirLayers) {
    const Node thing = square(red, {.position = {8, 8}});
    square(green, {.layer = 1});
    view.insets.push_back({.camera = {glm::dvec2{8, 8}, 0.5},
                           .background = blue,
                           .viewport = Viewport{{40, 30}, {16, 16}},
                           .layers = {0, 0}});
    const Bitmap picture = one_picture(scene, view);
    EXPECT_EQ(count_of(picture, red), 16 + 4);
    EXPECT_EQ(count_of(picture, green), 16);
    EXPECT_EQ(count_of(picture, blue), 256 - 4);
    EXPECT_EQ(draws(scene, view), 1);
    EXPECT_EQ(scene.pick(view, {48.5, 38.5}), thing);
}

TEST_F(Views, ATurnedCameraAgreesWithItsConversions) {
    square(red, {.position = {40, 10}});
    view.camera = {glm::dvec2{30, 20}, 2, std::numbers::pi / 2};
    const glm::dvec2 corner = view.to_pixel({44, 10});
    EXPECT_NEAR(corner.x, 12, 1e-9);
    EXPECT_NEAR(corner.y, -4, 1e-9);
    EXPECT_NEAR(view.to_world(corner).x, 44, 1e-9);
    const Bitmap picture = one_picture(scene, view);
    EXPECT_EQ(first(picture, red), (glm::ivec2{12, 0}));
    EXPECT_EQ(count_of(picture, red), 8 * 4);
}

TEST_F(Views, ALetterboxCentresTheLogicalScreenBetweenBars) {
    square(red, {.position = {-1, 0}});
    for (const auto& [scaling, scale] : {std::pair{Scaling::any, 3.2}, {Scaling::whole, 3.0}}) {
        const View boxed = letterbox(view.size, {20, 10}, scaling);
        const Bitmap picture = one_picture(scene, boxed);
        EXPECT_EQ(count_of(picture, black), 64 * 48 - std::lround(200 * scale * scale));
        EXPECT_EQ(first(picture, red), boxed.viewport->at);
    }
}

TEST_F(Views, SnappedSpritesKeepTheirGapWhileTheCameraCreeps) {
    Bitmap trimmed{{6, 6}, transparent};
    trimmed.at(2, 2) = red;
    scene.add_sprite(scene.root(), images.add(trimmed), {.position = {20, 10.3F}});
    square(green, {.position = {30.5F, 10}});
    view.snap_to_pixels = true;
    for (int step = 0; step < 25; ++step) {
        view.camera.center = glm::dvec2{32, 24} + 0.1 * step;
        const Bitmap picture = draw(scene, view);
        ASSERT_EQ(first(picture, green) - first(picture, red), (glm::ivec2{9, -2})) << step;
        ASSERT_EQ(count_of(picture, transparent), 64 * 48 - 17) << step;
    }
}

TEST_F(Views, ScrollFactorsLagBehindTheCameraAndZeroPins) {
    square(red, {.position = {20, 4}});
    square(green, {.position = {20, 14}, .scroll = {{0.5F, 0.5F}}});
    square(blue, {.position = {20, 24}}, scene.add_group(scene.root(), {.scroll = {{0, 0}}}));
    view.camera.center = {42, 24};
    const Bitmap moved = one_picture(scene, view);
    EXPECT_EQ(first(moved, red).x, 10);
    EXPECT_EQ(first(moved, green).x, 15);
    EXPECT_EQ(first(moved, blue).x, 20);
    view.camera = {glm::dvec2{500, 0}, 3, 1};
    EXPECT_EQ(first(draw(scene, view), blue), (glm::ivec2{20, 24}));
    EXPECT_EQ(draws(scene, view), 1);
}

TEST_F(Views, ATargetIsAnImageThatBatchesWithTheRest) {
    const Image target = images.add_target({8, 30});
    Scene inner{images};
    const Node mark = inner.add(inner.root(), Rectangle{{8, 2}}, {.color = red});
    square(green);
    scene.add_sprite(scene.root(), target, {.position = {10, 0}, .scale = {3, 1}});
    EXPECT_EQ(count_of(draw(scene, view), transparent), 64 * 48 - 16);
    for (const int y : {0, 28}) {
        inner.set_position(mark, {0, y});
        renderer.render_to(target, inner, {.background = blue});
        const Bitmap picture = one_picture(scene, view);
        EXPECT_EQ(first(picture, red), (glm::ivec2{10, y}));
        EXPECT_EQ(count_of(picture, blue), 24 * 28);
        EXPECT_EQ(draws(scene, view), 1);
    }
    renderer.render_to(target, inner, {.background = magenta});
    Scene echo{images};
    echo.add_sprite(echo.root(), target);
    renderer.render_to(target, echo);
    EXPECT_EQ(count_of(draw(echo, view), magenta), 8 * 28);
    EXPECT_THROW(renderer.render_to(images.add({{1, 1}, red}), inner), Error);
}

TEST_F(Views, BoundsAndConversionsFollowTheTreeAndIgnoreTrimming) {
    Bitmap bitmap{{10, 6}, transparent};
    bitmap.at(5, 3) = red;
    const Node group = scene.add_group(scene.root(), {.position = {100, 50}, .scale = {2, 2}});
    const Node sprite = scene.add_sprite(group, images.add(bitmap), {.position = {5, 0}, .anchor = {0.5F, 0.5F}});
    scene.add(group, Circle{2}, {.position = {20, 0}});
    square(red, {.position = {900, 900}, .visible = false}, group);
    EXPECT_EQ(scene.bounds(sprite), (Box{{100, 44}, {20, 12}}));
    EXPECT_EQ(scene.bounds(group), (Box{{100, 44}, {44, 12}}));
    EXPECT_EQ(scene.to_world(sprite, {1, 1}), (glm::dvec2{112, 52}));
    EXPECT_EQ(scene.to_local(sprite, {112, 52}), (glm::dvec2{1, 1}));
}

TEST_F(Views, PickingFindsWhatIsDrawnOnTop) {
    Random random{6};
    std::vector<Node> nodes{scene.root()};
    std::vector<Color> colors{transparent};
    for (int i = 0; i < 60; ++i) {
        Bitmap ring{{12, 12}, colors.emplace_back(random.color())};
        std::fill_n(ring.pixels.begin(), 40, transparent);
        NodeOptions options{.position = glm::round(random.within({-5, -5}, {30, 20})), .z = random.below(3) - 1.0F};
        options.layer = random.chance(0.2F) ? std::optional{1} : std::nullopt;
        options.visible = !random.chance(0.05F);
        options.clip = random.chance(0.2F) ? std::optional{Box{{2, 2}, {20, 9}}} : std::nullopt;
        nodes.push_back(
            scene.add_sprite(random.chance(0.5F) ? scene.root() : random.pick(nodes), images.add(ring), options));
    }
    nodes.front() = {};
    const Bitmap picture = draw(scene, view);
    int only_by_bounds = 0;
    for (int i = 0; i < 64 * 48; ++i) {
        const glm::dvec2 pixel = glm::dvec2{i % 64, i / 64} + 0.5;
        const Node picked = scene.pick(view, pixel, Picking::alpha);
        ASSERT_EQ(picked, nodes.at(std::ranges::find(colors, picture.pixels[i]) - colors.begin())) << i;
        only_by_bounds += scene.pick(view, pixel) != picked ? 1 : 0;
    }
    EXPECT_GT(only_by_bounds, 0);
}

TEST_F(Views, AnimationsPlayLoopChangeSpeedAndSayWhenTheyEnd) {
    const Image a = images.add({{1, 1}, red});
    const Image b = images.add({{1, 1}, green});
    const Node looping = scene.add_group(scene.root());
    const Node once = scene.add_group(scene.root());
    scene.play(looping, {{{a, 1}, {b, 2}}});
    scene.play(once, {{{a, 1}, {b, 2}}, false});
    EXPECT_EQ(scene.image(once), a);
    EXPECT_TRUE(scene.advance(1.5).empty());
    EXPECT_EQ(scene.image(looping), b);
    EXPECT_THAT(scene.advance(2), testing::ElementsAre(once));
    EXPECT_EQ(scene.image(looping), a);
    EXPECT_EQ(scene.image(once), b);
    EXPECT_FALSE(scene.playing(once));
    scene.set_speed(looping, -2);
    scene.advance(0.5);
    EXPECT_EQ(scene.image(looping), b);
    scene.remove(looping);
    EXPECT_TRUE(scene.advance(9).empty());
    EXPECT_THROW(scene.play(once, {}), Error);
}

}  // namespace
}  // namespace test
