// Pictures that atlases are known to get wrong.
#include <glm/geometric.hpp>

#include "support/gl_test.hpp"
#include "support/painter.hpp"
#include "support/pictures.hpp"
#include "support/workspace.hpp"

namespace test {
namespace {

class Sampling : public GlTest {
protected:
    /// Fills the page around whatever else is on it.
    void add_magenta_neighbours(Filter filter) {
        for (int i = 0; i < 30; ++i) {
            images.add({{5 + i, 34 - i}, magenta}, {.filter = filter});
        }
    }

    static bool has_magenta(const Bitmap& picture) {
        return std::ranges::any_of(picture.pixels, [](Color pixel) { return pixel.r != 0 || pixel.b != 0; });
    }

    static Bitmap inset(glm::ivec2 size, glm::ivec2 low, glm::ivec2 end, Color color) {
        Bitmap bitmap{size, transparent};
        for (int y = low.y; y < end.y; ++y) {
            std::fill(&bitmap.at(low.x, y), &bitmap.at(0, y) + end.x, color);
        }
        return bitmap;
    }

    Scene scene{images};
};

TEST_F(Sampling, NeighboursOnAPageNeverBleedWhateverTheFilterOrGutter) {
    for (const Filter filter : {Filter::linear, Filter::nearest}) {
        add_magenta_neighbours(filter);
        scene = Scene{images};
        scene.add_sprite(scene.root(), images.add({{6, 6}, green}, {.filter = filter}),
                         {.position = {4.5, 4.5}, .scale = {11, 11}});
        scene.add_sprite(scene.root(), images.add(inset({8, 8}, {1, 2}, {7, 5}, green), {.filter = filter}),
                         {.position = {80.5, 4.5}, .scale = {11, 11}});
        for (const int gutter : {0, 1, 2, 5}) {
            for (const Settings& settings : all_settings(scene, {.atlas = {.page_size = 128, .gutter = gutter}})) {
                const Bitmap picture = draw(scene, {.size = {180, 100}}, settings);
                EXPECT_FALSE(has_magenta(picture)) << describe(settings);
                EXPECT_GT(count_of(picture, green), 66 * 66);
            }
        }
    }
}

TEST_F(Sampling, NeighboursDoNotBleedThroughFourMipmapLevels) {
    add_magenta_neighbours(Filter::linear);
    const Image frame = images.add({{37, 50}, green});
    const Image trimmed = images.add(inset({60, 60}, {3, 5}, {50, 58}, green));
    Random random{1};
    for (int i = 0; i < 60; ++i) {
        scene.add_sprite(scene.root(), i % 2 == 0 ? frame : trimmed,
                         {.position = random.within({-700, -700}, {700, 700})});
    }
    for (const Settings& settings : all_settings(scene, {.atlas = {.page_size = 256, .mipmaps = 4}})) {
        const Bitmap picture = draw(scene, {.size = {100, 100}, .camera = {glm::dvec2{0}, 1.0 / 16}}, settings);
        EXPECT_FALSE(has_magenta(picture)) << describe(settings);
        EXPECT_LT(count_of(picture, transparent), 9800);
    }
}

TEST_F(Sampling, MipmapsAverageFineDetail) {
    Bitmap stripes{{64, 64}, black};
    for (std::size_t i = 0; i < stripes.pixels.size(); i += 4) {
        stripes.pixels[i] = white;
    }
    scene.add_sprite(scene.root(), images.add(stripes), {.scale = {0.125, 0.125}});
    EXPECT_NEAR(draw(scene, {.size = {8, 8}}, {.atlas = {.mipmaps = 3}}).at(4, 4).g, 64, 2);
}

TEST_F(Sampling, SolidTilesShowNoSeamAtAnyZoom) {
    const std::array tiles{images.add({{16, 16}, green}), images.add({{16, 16}, {0, 128, 0}})};
    for (int i = 0; i < 40 * 40; ++i) {
        scene.add_sprite(scene.root(), tiles[i % 3 % 2], {.position = glm::ivec2{i % 40, i / 40} * 16});
    }
    for (int step = 0; step <= 90; ++step) {
        const View view{{150, 150}, {glm::dvec2{320.3, 319.6}, 0.3 + step * 0.03}, magenta};
        EXPECT_FALSE(has_magenta(draw(scene, view))) << view.camera.zoom;
    }
}

TEST_F(Sampling, AWhiteDiscInTransparentBlackHasNoDarkFringe) {
    Bitmap disc{{16, 16}, transparent};
    for (int i = 0; i < 256; ++i) {
        disc.pixels[i] = glm::length(glm::vec2{i % 16, i / 16} - 7.5F) < 6 ? white : transparent;
    }
    scene.add_sprite(scene.root(), images.add(disc), {.scale = {7.3, 7.3}});
    for (const Settings& settings : all_settings(scene)) {
        EXPECT_EQ(count_of(draw(scene, {.size = {120, 120}, .background = white}, settings), white), 120 * 120);
    }
}

TEST_F(Sampling, AnImageLooksTheSameStoredStraightOrPremultiplied) {
    Bitmap premultiplied{{8, 8}, {100, 50, 25, 128}};
    premultiplied.premultiplied = true;
    scene.add_sprite(scene.root(), images.add({{8, 8}, {200, 100, 50, 128}}));
    scene.add_sprite(scene.root(), images.add(premultiplied), {.position = {8, 0}});
    const Bitmap picture = draw(scene, {.size = {16, 8}, .background = blue});
    EXPECT_LE(difference(picture.at(4, 4), picture.at(12, 4)), 1);
    EXPECT_LE(difference(picture.at(4, 4), {100, 50, 152}), 1);
}

TEST_F(Sampling, ATurnedAndTrimmedLetterEqualsTheLooseImageInEveryFlip) {
    Bitmap letter = inset({37, 58}, {3, 1}, {9, 52}, red);
    for (int x = 9; x < 35; ++x) {
        letter.at(x, 2) = letter.at(std::min(x, 25), 24) = {0, static_cast<std::uint8_t>(7 * x), 255, 200};
    }
    // Beside this, the letter fits the page only on its side.
    images.add({{62, 26}, magenta});
    const Image image = images.add(letter);
    const Settings one_page{.atlas = {.page_size = 64, .exact_size = true}};
    ASSERT_EQ(renderer.atlases(images).describe(one_page).pages, 1);
    const Node parent = scene.add_group(scene.root(), {.position = {60, 60}});
    const Node node = scene.add_sprite(parent, image);
    for (int flips = 0; flips < 16; ++flips) {
        scene.set_scale(node, {flips & 1 ? -1 : 1, flips & 2 ? -1 : 1});
        scene.set_scale(parent, {flips & 4 ? -1 : 1, flips & 8 ? -1 : 1});
        const View view{.size = {120, 120}};
        EXPECT_EQ(draws(scene, view, one_page), 1);
        EXPECT_TRUE(same_picture(draw(scene, view, one_page), paint(scene, view).picture, 1)) << flips;
    }
}

TEST_F(Sampling, ATrimmedSpriteKeepsItsSoftEdgeWhenMagnified) {
    scene.add_sprite(scene.root(), images.add(inset({8, 8}, {2, 1}, {6, 8}, white)), {.scale = {12, 12}});
    const View view{.size = {100, 100}};
    for (const int gutter : {0, 2}) {
        for (const Settings& settings : all_settings(scene, {.atlas = {.gutter = gutter}})) {
            EXPECT_TRUE(same_picture(draw(scene, view, settings), paint(scene, view).picture, 2)) << describe(settings);
        }
    }
}

TEST_F(Sampling, NearestPicksTheSameTexelsOnEveryPageAtHalfPixelOffsets) {
    Random random{1};
    for (int i = 0; i < 40; ++i) {
        const Image image = images.add(random_bitmap(random, {9 + i % 7, 9 + i % 11}), {.filter = Filter::nearest});
        scene.add_sprite(scene.root(), image, {.position = glm::vec2{i % 8, i / 8} * 22.0F + 0.5F});
    }
    const View view{.size = {180, 120}};
    const Bitmap reference = draw(scene, view, unbatched);
    for (const int page_size : {40, 100, 2048}) {
        EXPECT_TRUE(same_picture(draw(scene, view, {.atlas = {.page_size = page_size}}), reference));
    }
}

TEST_F(Sampling, AnImageAsWideAsThePageOrWiderIsRight) {
    Random random{2};
    for (const int width : {62, 63, 64, 65, 90}) {
        scene.add_sprite(scene.root(), images.add(inset({width + 2, 9}, {1, 0}, {width + 1, 9}, random.color())),
                         {.position = {0, 12 * scene.size()}, .scale = {1.5, 1}});
    }
    const View view{.size = {150, 90}};
    for (const Settings& settings : all_settings(scene, {.atlas = {.page_size = 64}})) {
        EXPECT_TRUE(same_picture(draw(scene, view, settings), paint(scene, view).picture, 2)) << describe(settings);
    }
}

TEST_F(Sampling, AGlowOnAClearBackgroundSurvivesInAPng) {
    scene.add_sprite(scene.root(), images.add({{4, 4}, {200, 100, 0}}), {.blend = Blend::add});
    EXPECT_EQ(decode_image(encode_png(draw(scene, {.size = {4, 4}}))).at(1, 1), (Color{255, 128, 0, 200}));
}

TEST_F(Sampling, ARepeatWrapsAsGlRepeatDoes) {
    Random random{5};
    const Material same{Shader{"vec4 shade(vec2 uv) { return texture(image, uv); }"}};
    for (int round = 0; round < 8; ++round) {
        Bitmap tile = round % 2 == 0 ? random_bitmap(random, {9, 12}) : Bitmap{{7, 5}, red};
        if (round % 2 == 1) {
            std::ranges::generate(tile.pixels, [&] { return random.color(); });
        }
        // Inside one image of three copies each way, filtering reads what wrapping must.
        Bitmap copies{3 * tile.size, transparent};
        for (int y = 0; y < copies.size.y; ++y) {
            for (int x = 0; x < copies.size.x; ++x) {
                copies.at(x, y) = tile.at(x % tile.size.x, y % tile.size.y);
            }
        }
        const ImageOptions options{.filter = round % 4 == 3 ? Filter::nearest : Filter::linear};
        const NodeOptions placed{.position = {-12.5F, -9.5F}, .scale = glm::vec2{4}};
        const View small{.size = {60, 40}};
        Scene expected{images};
        expected.add_sprite(expected.root(), images.add(copies, options), placed);
        Scene repeated{images};
        const Node node = repeated.add(repeated.root(), Repeat{images.add(tile, options), 3 * tile.size}, placed);
        repeated.set_material(node, round >= 4 ? same : Material{});
        EXPECT_TRUE(same_picture(one_picture(repeated, small, 2), draw(expected, small), 2)) << round;

        const Workspace space;
        write_files(Capture{Recording{repeated, small}, {}, renderer}.files(space / "capture"));
        Document replay = open_document(space / "capture/scene.json");
        EXPECT_TRUE(same_picture(draw(replay.screen().scene, replay.screen().view), draw(expected, small), 2));
    }
}

}  // namespace
}  // namespace test
