// Scenes that other sprite renderers have drawn wrongly, and that no test of a feature covers as such.
#include "support/gl_test.hpp"
#include "support/pictures.hpp"

namespace test {
namespace {

class KnownFaults : public GlTest {
protected:
    Scene scene{images};
    Node root = scene.root();
};

TEST_F(KnownFaults, SmallSpritesStayOnLargeOnesOfEqualZWhileOthersComeAndGo) {
    const std::array art{images.add({{4, 4}, red}), images.add({{1, 1}, green}), images.add({{2, 2}, blue})};
    std::vector<Node> passing;
    for (int i = 0; i < 500; ++i) {
        const glm::vec2 at = glm::ivec2{i % 25, i / 25} * 4;
        scene.add_sprite(root, art[0], {.position = at});
        passing.push_back(scene.add_sprite(root, art[2], {.position = {100, i % 80}}));
        scene.add_sprite(root, art[1], {.position = at + 1.0F});
    }
    Random random{1};
    for (const Settings& settings : all_settings(scene)) {
        for (int i = 0; i < 40; ++i) {
            scene.remove(
                std::exchange(passing[random.below(500)], scene.add_sprite(root, art[2], {.position = {100, i}})));
        }
        EXPECT_EQ(count_of(draw(scene, {.size = {104, 80}}, settings), green), 500) << describe(settings);
    }
}

TEST_F(KnownFaults, SpritesWithClipsOfTheirOwnTakeOneDrawAndAreCutAsByAScissor) {
    const Image image = images.add({{12, 12}, red});
    const View view{.size = {240, 160}};
    Bitmap expected{view.size, transparent};
    for (int i = 0; i < 600; ++i) {
        const glm::ivec2 at = glm::ivec2{i % 30, i / 30} * 8;
        const glm::ivec2 size{1 + i % 5, 1 + i % 7};
        scene.add_sprite(root, image, {.position = at - 2, .clip = Box{{3, 2}, size}});
        for (int pixel = 0; pixel < size.x * size.y; ++pixel) {
            expected.at(at.x + 1 + pixel % size.x, at.y + pixel / size.x) = red;
        }
    }
    EXPECT_TRUE(same_picture(one_picture(scene, view, 0), expected));
    EXPECT_EQ(draws(scene, view), 1);
}

TEST_F(KnownFaults, NegativeScalesMirrorInOneDrawAlsoOnAParent) {
    Bitmap corners{{2, 2}, white};
    corners.pixels = {red, green, blue, white};
    const Image image = images.add(corners);
    const View view{.size = {24, 4}};
    Bitmap expected{view.size, transparent};
    int x = 2;
    for (const glm::ivec2 scale : {glm::ivec2{-1, 1}, {1, -1}, {-1, -1}}) {
        for (const bool on_parent : {false, true}) {
            const NodeOptions mirrored{.position = {x, 2}, .scale = scale};
            scene.add_sprite(on_parent ? scene.add_group(root, mirrored) : root, image,
                             on_parent ? NodeOptions{} : mirrored);
            for (int i = 0; i < 4; ++i) {
                expected.at(scale.x > 0 ? x + i % 2 : x - 1 - i % 2, scale.y > 0 ? 2 + i / 2 : 1 - i / 2) =
                    corners.pixels[i];
            }
            x += 4;
        }
    }
    EXPECT_TRUE(same_picture(one_picture(scene, view, 0), expected));
    EXPECT_EQ(draws(scene, view), 1);
}

TEST_F(KnownFaults, LiveImagesStayIntactOnTheDeviceAsOthersComeAndGo) {
    Random random{2};
    std::vector<Image> alive(100);
    std::vector<Node> nodes;
    nodes.reserve(alive.size());
    Bitmap expected{{80, 80}, transparent};
    for (int i = 0; i < 100; ++i) {
        nodes.push_back(scene.add_group(root, {.position = glm::ivec2{i % 10, i / 10} * 8}));
    }
    for (int cycle = -100; cycle < 10'000; ++cycle) {
        const int i = cycle < 0 ? cycle + 100 : random.below(100);
        const Bitmap art{{1 + random.below(8), 1 + random.below(8)}, random.color()};
        if (alive[i]) {
            images.remove(alive[i]);
        }
        scene.set_image(nodes[i], alive[i] = images.add(art));
        for (int pixel = 0; pixel < 64; ++pixel) {
            const bool covered = pixel % 8 < art.size.x && pixel / 8 < art.size.y;
            expected.at(i % 10 * 8 + pixel % 8, i / 10 * 8 + pixel / 8) = covered ? art.pixels[0] : transparent;
        }
        if (cycle % 50 == 0) {
            ASSERT_TRUE(same_picture(draw(scene, {.size = expected.size}), expected)) << cycle;
        }
    }
    EXPECT_EQ(renderer.atlases(images).describe({}).pages, 1);
}

}  // namespace
}  // namespace test
