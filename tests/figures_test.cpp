// Text, shapes, parts of images and clips: what they draw, and that none breaks a batch.

#include <fmt/format.h>

#include <numbers>

#include "support/gl_test.hpp"
#include "support/pictures.hpp"
#include "support/workspace.hpp"

namespace test {
namespace {

class Figures : public GlTest {
protected:
    /// 3x3 cells of 2 pixels, each its own colour.
    static Color cell(int x, int y) {
        return {static_cast<std::uint8_t>(100 * x), static_cast<std::uint8_t>(100 * y), 50};
    }
    Image cells(Filter filter = Filter::linear) {
        Bitmap bitmap{{6, 6}, white};
        for (int i = 0; i < 36; ++i) {
            bitmap.at(i % 6, i / 6) = cell(i % 6 / 2, i / 12);
        }
        return images.add(bitmap, {.filter = filter});
    }
    Font font(const std::string& name = "body") {
        return load_font(images, source_dir / "assets/fonts" / (name + ".fnt"));
    }

    Scene scene{images};
    Node root = scene.root();
    View view{.size = {64, 48}};
};

TEST_F(Figures, ShapesCoverTheirAreas) {
    scene.add(root, Rectangle{{10, 4}}, {.position = {8, 4}, .anchor = {0.5F, 0.5F}, .color = red});
    scene.add(root, Line{{20, 2}, {20, 22}, 2}, {.color = green});
    scene.add(root, Polygon{{{30, 0}, {50, 0}, {50, 10}, {40, 10}, {30, 10}}}, {.color = blue});
    scene.add(root, Circle{10}, {.position = {45, 35}});
    const Bitmap picture = one_picture(scene, view);
    EXPECT_EQ(count_of(picture, red), 40);
    EXPECT_EQ(picture.at(3, 2), red);
    EXPECT_EQ(count_of(picture, green), 40);
    EXPECT_EQ(count_of(picture, blue), 200);
    double disc = -280;
    for (const Color pixel : picture.pixels) {
        disc += pixel.a / 255.0;
    }
    EXPECT_NEAR(disc, 100 * std::numbers::pi, 2);
    EXPECT_EQ(draws(scene, view, {.strategy = "none", .batching = Batching::adjacent}), 1);
}

TEST_F(Figures, TheTrianglesOfATranslucentMeshMeetWithoutGapOrOverlap) {
    Mesh mesh{images.add({{2, 2}, white}), {{{31.3F, 22.7F}}}};
    constexpr std::uint32_t spokes = 700;
    for (std::uint32_t i = 0; i < spokes; ++i) {
        const float angle = 2 * std::numbers::pi_v<float> * i / spokes;
        mesh.vertices.push_back({glm::vec2{32, 24} + 60.0F * glm::vec2{std::cos(angle), std::sin(angle)}, {1, 1}});
        mesh.indices.insert(mesh.indices.end(), {0, i + 1, (i + 1) % spokes + 1});
    }
    scene.add(root, mesh, {.color = {255, 255, 255, 128}});
    EXPECT_EQ(count_of(one_picture(scene, view), {128, 128, 128, 128}), 64 * 48);
    EXPECT_EQ(draws(scene, view), 1);
}

TEST_F(Figures, AMeshOverAWholeTrimmedImageEqualsItsSprite) {
    Random random{3};
    const Image image = images.add(random_bitmap(random, {20, 14}));
    const NodeOptions options{.position = {5, 3}, .scale = {2, 2}};
    const Node node = scene.add_sprite(root, image, options);
    const Bitmap sprite = draw(scene, view);
    scene.set_figure(
        node,
        Mesh{image, {{{0, 0}, {0, 0}}, {{20, 0}, {1, 0}}, {{20, 14}, {1, 1}}, {{0, 14}, {0, 1}}}, {0, 1, 2, 0, 2, 3}});
    EXPECT_TRUE(same_picture(one_picture(scene, view, 2), sprite, 2));
}

TEST_F(Figures, NothingBleedsIntoAMagnifiedCrop) {
    for (const Filter filter : {Filter::linear, Filter::nearest}) {
        const Node node =
            scene.add(root, Crop{cells(filter), {{2, 4}, {2, 2}}}, {.position = {1.5F, 1.25F}, .scale = {11, 11}});
        const Bitmap picture = one_picture(scene, view);
        EXPECT_EQ(count_of(picture, cell(1, 2)), 22 * 22);
        scene.remove(node);
    }
}

TEST_F(Figures, OneOfASingleQuadIsTheSameInASpaceOfItsOwnAndGoesWithItsImage) {
    const Image image = cells();
    const Node node = scene.add_group(scene.add_group(root, {.position = {30, 20}, .scale = {-2, 2}}),
                                      {.anchor = {1, 0.5F}, .color = green});
    for (const Figure& figure :
         std::vector<Figure>{Rectangle{{5, 4}}, Circle{6}, Line{{1, 2}, {1, 9}, 3}, Crop{image, {{1, 2}, {4, 2}}}}) {
        scene.set_figure(node, figure);
        const Bitmap in_its_row = draw(scene, view);
        const Box bounds = scene.bounds(node);
        EXPECT_EQ(scene.pick(view, bounds.center()), node);
        for (const bool apart : {true, false}) {
            scene.set_static(node, apart);
            EXPECT_TRUE(same_picture(draw(scene, view), in_its_row, 1)) << figure.index();
            EXPECT_EQ(scene.bounds(node), bounds);
            EXPECT_EQ(scene.figure(node)->index(), figure.index());
        }
    }
    EXPECT_EQ(scene.color(node), green);
    scene.set_figure(node, Crop{image, {{0, 0}, {2, 2}}});
    EXPECT_FALSE(scene.image(node));
    images.remove(image);
    EXPECT_EQ(draws(scene, view), 0);
}

TEST_F(Figures, ANineSliceKeepsItsBordersAndShrinksThemOnlyWhenItMust) {
    const Image image = cells();
    const Node node = scene.add(root, NineSlice{image, {40, 20}, glm::vec4{2}});
    const Bitmap picture = one_picture(scene, view);
    EXPECT_EQ(count_of(picture, cell(2, 2)), 4);
    EXPECT_EQ(count_of(picture, cell(1, 0)), 36 * 2);
    EXPECT_EQ(count_of(picture, cell(1, 1)), 36 * 16);
    scene.set_figure(node, NineSlice{image, {2, 4}, glm::vec4{2}});
    EXPECT_EQ(count_of(draw(scene, view), cell(2, 2)), 2);
}

TEST_F(Figures, ARepeatTilesItsAreaFromItsOffset) {
    scene.add(root, Repeat{cells(), {15, 9}, {-2, 7}}, {.position = {1, 1}});
    const Bitmap picture = one_picture(scene, view);
    for (int i = 0; i < 17 * 11; ++i) {
        const int x = i % 17 - 1;
        const int y = i / 17 - 1;
        ASSERT_EQ(picture.at(x + 1, y + 1),
                  x < 0 || y < 0 || x >= 15 || y >= 9 ? transparent : cell((x + 2) % 6 / 2, (y + 5) % 6 / 2));
    }
}

TEST_F(Figures, TextIsDrawnWhereItWasMeasuredAndFollowsEdits) {
    const Font body = font();
    const Node label = scene.add(root, Text{"AV", body}, {.position = {60, 10}, .anchor = {1, 0}});
    draw(scene, view);
    scene.set_text(label, "AVA");
    Scene glyphs{images};
    std::vector<Glyph> laid;
    const glm::vec2 size = body.lay_out("AVA", {}, laid);
    for (const Glyph& glyph : laid) {
        glyphs.add_sprite(glyphs.root(), glyph.image, {.position = glyph.position + glm::vec2{60 - size.x, 10}});
    }
    EXPECT_TRUE(same_picture(one_picture(scene, view), draw(glyphs, view), 1));
    EXPECT_EQ(scene.bounds(label), (Box{{60 - size.x, 10}, size}));
    scene.set_text(label, "");
    EXPECT_EQ(draws(scene, view), 0);
}

TEST_F(Figures, AListOfIconsAndLabelsTakesOneDrawWhereLabelsAsImagesTakeTwoARow) {
    const Font body = font();
    const Image icon = cells();
    for (const int rows : {3, 20, 200}) {
        Scene list{images};
        Scene loose{images};
        for (int row = 0; row < rows; ++row) {
            const NodeOptions beside{.position = {10, 20 * row}};
            for (Scene* each : {&list, &loose}) {
                each->add_sprite(each->root(), icon, {.position = {0, 20 * row}});
            }
            list.add(list.root(), Text{fmt::format("Item {}", row), body}, beside);
            loose.add_sprite(loose.root(), images.add({{40, 12}, Color{static_cast<std::uint8_t>(row)}}), beside);
        }
        const View tall{.size = {100, 20 * rows}};
        EXPECT_EQ(draws(list, tall, {.strategy = "single", .batching = Batching::adjacent}), 1);
        EXPECT_EQ(draws(loose, tall, {.strategy = "none", .batching = Batching::adjacent}), 2 * rows);
    }
}

TEST_F(Figures, PanelsIconsTwoFontsShapesGlowsAndSixHundredClipsTakeOneDraw) {
    const std::array fonts{font(), font("pixel")};
    Random random{1};
    const Image panel = cells();
    const Image icon = images.add(random_bitmap(random, {16, 16}));
    for (int i = 0; i < 600; ++i) {
        const Node card = scene.add(root, NineSlice{panel, {40, 30}, glm::vec4{2}},
                                    {.position = {i % 30 * 34, i / 30 * 28}, .clip = Box{{0, 0}, {36, 26}}});
        scene.add_sprite(card, icon, {.position = {25, 15}});
        scene.add(card, Text{fmt::format("x{}", i), fonts[i % 2]});
        scene.add(card, Circle{5}, {.position = {4, 24}, .color = random.color()});
        scene.add_sprite(card, icon, {.color = random.color(), .blend = Blend::add});
    }
    const View screen{.size = {1024, 576}};
    EXPECT_EQ(draws(scene, screen), 1);
    EXPECT_TRUE(same_picture(draw(scene, screen), draw(scene, screen, unbatched), 2));
}

TEST_F(Figures, NestedClipsCutTheSameLogicalAreaAtEveryDisplayScale) {
    const Node outer = scene.add_group(root, {.position = {4, 4}, .clip = Box{{0, 0}, {20, 12}}});
    scene.add_sprite(outer, images.add({{40, 40}, red}), {.position = {-4, -4}, .clip = Box{{8, 0}, {40, 12}}});
    for (const double ratio : {1.0, 1.25, 2.0}) {
        view.pixel_ratio = ratio;
        const Bitmap picture = one_picture(scene, view);
        EXPECT_EQ(count_of(picture, red), 16 * 8 * ratio * ratio);
        EXPECT_EQ(picture.at(static_cast<int>(8 * ratio), static_cast<int>(4 * ratio)), red);
        renderer.render(scene, view);
        EXPECT_TRUE(same_picture(renderer.read_pixels(view.size), picture));
    }
}

TEST_F(Figures, TurnedClipsNestAndCostNoDraw) {
    const NodeOptions diamond{
        .position = {30, 24}, .rotation = std::numbers::pi_v<float> / 4, .clip = Box{{-15, -15}, {30, 30}}};
    const Node first = scene.add_group(root, diamond);
    const Node second = scene.add_group(first, {.position = {10, 0}, .clip = Box{{-15, -15}, {30, 30}}});
    scene.add(second, Rectangle{{200, 200}}, {.anchor = {0.5F, 0.5F}, .color = red});
    scene.add_sprite(root, cells());
    EXPECT_NEAR(count_of(one_picture(scene, view), red), 20 * 30, 30);
    EXPECT_EQ(draws(scene, view), 1);
}

TEST_F(Figures, ACallbackRunsAtItsPlaceAndNothingIsSortedAcrossIt) {
    const Image image = images.add({{8, 8}, red});
    scene.add_sprite(root, image);
    glm::vec2 origin{};
    const auto paint_green = [&](const Callback::Context& where) {
        origin = where.to_clip * glm::vec3{0, 0, 1};
        gl.ClearColor(0, 1, 0, 1);
        gl.Clear(GL_COLOR_BUFFER_BIT);
        gl.UseProgram(0);
        gl.Enable(GL_CULL_FACE);
        gl.BlendFunc(GL_ZERO, GL_ZERO);
    };
    scene.add(root, Callback{paint_green}, {.position = {32, 0}, .clip = Box{{-28, 0}, {20, 8}}});
    scene.add_sprite(root, image, {.position = {20, 0}});
    const Bitmap picture = one_picture(scene, view);
    EXPECT_EQ(count_of(picture, red), 4 * 8 + 8 * 8);
    EXPECT_EQ(count_of(picture, green), 16 * 8);
    EXPECT_EQ(origin, (glm::vec2{0, 1}));
    EXPECT_EQ(draws(scene, view), 2);
    EXPECT_EQ(renderer.stats().batches[1].reason, Reason::callback);
}

TEST_F(Figures, ThoseThatMakeNoSenseAreRefusedAndLeaveTheSceneAlone) {
    const Image image = cells();
    const std::vector<Figure> bad{Rectangle{{-1, 1}},
                                  Rectangle{{NAN, 1}},
                                  Circle{INFINITY},
                                  Line{{0, 0}, {1, 1}, -1},
                                  Polygon{{{0, 0}, {9, 0}, {2, 2}, {0, 9}}},
                                  Crop{image, {{4, 4}, {4, 4}}},
                                  Crop{{}, {}},
                                  NineSlice{image, {9, 9}, glm::vec4{4}},
                                  Repeat{image, {1e6F, 1e6F}},
                                  Mesh{image, {{}, {}}},
                                  Mesh{image, {{}}, {0, 0, 1}},
                                  Text{"a", {}},
                                  Callback{}};
    const Node node = scene.add(root, Rectangle{{2, 2}});
    for (const Figure& figure : bad) {
        EXPECT_THROW(scene.add(root, figure), Error) << figure.index();
        EXPECT_THROW(scene.set_figure(node, figure), Error) << figure.index();
    }
    EXPECT_THROW(scene.set_clip(node, Box{{0, 0}, {-1, 1}}), Error);
    EXPECT_THROW(scene.set_text(node, "a"), Error);
    EXPECT_EQ(scene.size(), 2);
    EXPECT_EQ(count_of(draw(scene, view), white), 4);
}

TEST_F(Figures, ACanvasDrawsWhatASceneWouldAndStartsEachFrameEmpty) {
    const Font body = font();
    const std::array pictures{cells(), images.add({{5, 9}, green})};
    Canvas canvas{images};
    Random random{2};
    for (const int count : {300, 20, 600, 0, 5}) {
        Scene same{images};
        for (int i = 0; i < count; ++i) {
            const NodeOptions at{.position = random.within({0, 0}, view.size),
                                 .rotation = i % 3 * 1.0F,
                                 .anchor = {0.5F, 1},
                                 .color = random.color(),
                                 .blend = static_cast<Blend>(i % 2)};
            canvas.draw(pictures[i % 2], at.position, {at.rotation, at.scale, at.anchor, at.color, at.blend});
            same.add_sprite(same.root(), pictures[i % 2], at);
        }
        canvas.draw(Rectangle{{9, 4}}, {20, 20}, {.anchor = {1, 0}, .color = red});
        canvas.draw(Circle{5}, {40, 30});
        canvas.draw(Line{{3, 40}, {30, 40}, 2}, blue);
        same.add(same.root(), Rectangle{{9, 4}}, {.position = {20, 20}, .anchor = {1, 0}, .color = red});
        same.add(same.root(), Circle{5}, {.position = {40, 30}});
        same.add(same.root(), Line{{3, 40}, {30, 40}, 2}, {.color = blue});
        canvas.draw("Hi", body, {30, 20}, {.anchor = {1, 0}});
        same.add(same.root(), Text{"Hi", body}, {.position = {30, 20}, .anchor = {1, 0}});
        EXPECT_EQ(renderer.render(canvas, view).draw_calls, 1);
        const Bitmap drawn = renderer.read_pixels(view.size);
        renderer.render(same, view);
        EXPECT_TRUE(same_picture(drawn, renderer.read_pixels(view.size)));
    }
}

}  // namespace
}  // namespace test
