// What is past a limit, or makes no sense, is refused and harms nothing.
#include <batchwork/tiles.hpp>
#include <limits>

#include "support/gl_test.hpp"
#include "support/pictures.hpp"
#include "support/workspace.hpp"

namespace test {
namespace {

constexpr std::array not_finite{std::numeric_limits<float>::quiet_NaN(), std::numeric_limits<float>::infinity(),
                                -std::numeric_limits<float>::infinity()};

class BadInput : public GlTest {
protected:
    BadInput() { scene.add_sprite(root, block); }

    void TearDown() override {
        EXPECT_EQ(count_of(draw(scene, view), red), 16);
        GlTest::TearDown();
    }

    std::string refusal_of(const std::string& text) {
        return error_of([&] { open_document(space.write("scene.json", text)); });
    }

    Workspace space;
    Image block = images.add({{4, 4}, red});
    Scene scene{images};
    Node root = scene.root();
    View view{.size = {16, 16}};
};

TEST_F(BadInput, SettingsPastTheirLimitsAreRefused) {
    for (const Settings& settings :
         {Settings{.textures = limits::textures_per_draw + 1}, Settings{.textures = 0},
          Settings{.capacity = limits::quads_per_flush + 1}, Settings{.capacity = 0},
          Settings{.atlas = {.page_size = limits::side + 1}},
          Settings{.atlas = {.page_size = limits::smallest_page - 1}},
          Settings{.atlas = {.gutter = limits::gutter + 1}}, Settings{.atlas = {.gutter = -1}},
          Settings{.atlas = {.mipmaps = limits::mipmaps + 1}}}) {
        EXPECT_THROW(draw(scene, view, settings), Error);
    }
}

TEST_F(BadInput, SizesThatAreNegativeOrPastTheirLimitsAreRefused) {
    for (const int side : {-1, INT_MIN, limits::side + 1, INT_MAX}) {
        EXPECT_THROW(images.add({{side, side}, red}), Error);
        EXPECT_THROW(images.add_target({side, 1}), Error);
        EXPECT_THROW(renderer.snapshot(scene, {.size = {1, side}}), Error);
        EXPECT_THROW(renderer.read_pixels({side, 1}), Error);
        EXPECT_THROW((TileLayer{TileSet{images}, {.grid = {.cell_size = {side, 8}}}}), Error);
    }
    Bitmap short_of_pixels{{2, 2}, red};
    short_of_pixels.pixels.pop_back();
    EXPECT_THROW(images.replace(block, short_of_pixels), Error);
}

TEST_F(BadInput, CountsPastTheirLimitsAreRefused) {
    EXPECT_THROW((Instances{images, block, limits::instances + 1}), Error);
    EXPECT_THROW((Instances{images, block}.resize(SIZE_MAX)), Error);
    const Font font = load_font(images, source_dir / "assets/fonts/body.fnt");
    EXPECT_THROW(scene.add(root, Text{std::string(limits::figure_quads + 1, 'a'), font}), Error);
    EXPECT_THROW(scene.add(root, Repeat{block, {4 * 1025, 4 * 1024}}), Error);
    std::string source = "vec4 shade(vec2 uv) { return vec4(1); }";
    for (std::size_t i = 0; i < limits::shader_values; ++i) {
        source += "uniform float value" + std::to_string(i) + ";";
    }
    EXPECT_NO_THROW(Shader{source});
    EXPECT_THAT(error_of([&] { Shader{source + "uniform int more;"}; }), HasSubstr("limit"));
}

TEST_F(BadInput, AnImagePastTheLimitIsRefusedUntilOneIsRemoved) {
    Images many;
    Image last;
    for (std::size_t i = 0; i < limits::images; ++i) {
        last = many.add({{1, 1}, red});
    }
    EXPECT_THAT(error_of([&] { many.add({{1, 1}, red}); }), HasSubstr("which is the limit"));
    many.remove(last);
    EXPECT_NO_THROW(many.add({{1, 1}, red}));
}

TEST_F(BadInput, AMapOfTooManyLayersIsRefused) {
    std::string map = R"(<map width="1" height="1" tilewidth="4" tileheight="4">)";
    for (std::size_t i = 0; i < limits::map_layers; ++i) {
        map += "<objectgroup/>";
    }
    EXPECT_NO_THROW(open_document(space.write("full.tmx", map + "</map>")));
    EXPECT_THAT(error_of([&] { open_document(space.write("over.tmx", map + "<objectgroup/></map>")); }),
                HasSubstr("over 4096 layers"));
}

TEST_F(BadInput, FilesPastTheLimitsAreRefusedUnread) {
    std::filesystem::resize_file(space.write("huge.json", ""), limits::file_bytes + 1);
    EXPECT_THAT(error_of([&] { open_document(space / "huge.json"); }), HasSubstr("over the limit of 512 MiB"));
    std::string five;
    for (int i = 0; i < 5; ++i) {
        five += R"({"size": [16384, 16384], "id": )" + std::to_string(i) + "},";
    }
    EXPECT_THAT(refusal_of(R"({"screens": [{}], "images": [)" + five + "]}"), HasSubstr("pixels in all"));
    space.write("font.ttf", "");
    EXPECT_THAT(refusal_of(R"({"screens": [{}], "fonts": [{"id": "f", "file": "font.ttf", "size": 1025}]})"),
                HasSubstr("1024"));
}

TEST_F(BadInput, SizesInFilesThatAreNegativeOrNotFiniteAreRefusedWithTheirPlace) {
    for (const std::string size : {"-1", "1e39", "1e999", "NaN", "Infinity"}) {
        for (const std::string& node : {R"({"rect": [1, )" + size + "]}", R"({"circle": )" + size + "}",
                                        R"({"clip": [0, 0, 1, )" + size + "]}"}) {
            EXPECT_THAT(refusal_of(R"({"screens": [{"nodes": [)" + node + "]}]}"), HasSubstr("scene.json: ")) << node;
        }
        EXPECT_THAT(refusal_of(R"({"screens": [{}], "size": [1, )" + size + "]}"), HasSubstr("scene.json: ")) << size;
    }
}

TEST_F(BadInput, SizesAndTimesThatAreNotFiniteAreRefused) {
    for (const float bad : not_finite) {
        EXPECT_THROW(scene.add(root, NineSlice{block, {bad, 1}}), Error);
        EXPECT_THROW(scene.add(root, Repeat{block, {8, 8}, {bad, 0}}), Error);
        EXPECT_THROW(scene.add(root, Crop{block, {{bad, 0}, {1, 1}}}), Error);
        EXPECT_THROW(scene.set_clip(root, Box{{0, 0}, {bad, 1}}), Error);
        EXPECT_THROW(scene.set_scroll(root, {.factor = {bad, 1}}), Error);
        EXPECT_THROW(scene.advance(bad), Error);
        EXPECT_THROW(TileSet{images}.add(block, {.size = glm::vec2{bad, 1}}), Error);
        EXPECT_THROW(renderer.render(scene, {.camera = {.zoom = bad}}), Error);
    }
}

// The setters of every frame check nothing, for speed.
TEST_F(BadInput, ANodeWhoseTransformIsNotFiniteDrawsNothingAndHidesNothing) {
    const Image cover = images.add({{8, 8}, blue});
    TileSet tiles{images};
    const Tile tile = tiles.add(cover);
    for (const float bad : not_finite) {
        for (NodeOptions options :
             {NodeOptions{.position = {bad, 0}}, NodeOptions{.rotation = bad}, NodeOptions{.scale = {1, bad}}}) {
            scene.add_sprite(root, cover, options);
            scene.add(root, Instances{images, cover, 2}, options);
            TileLayer layer{tiles};
            layer.set({0, 0}, tile);
            add_tiles(scene, root, layer, options);
            for (int kind = 0; kind < 4; ++kind) {
                options.is_static = kind == 1;
                options.cache = kind == 2;
                options.clip = kind == 3 ? std::optional{Box{{0, 0}, {8, 8}}} : std::nullopt;
                scene.add_sprite(scene.add_group(root, options), cover);
            }
        }
    }
    const Node sorted = scene.add_group(root, {.sort_by_y = true});
    for (int i = 0; i < 100; ++i) {
        scene.add_sprite(sorted, cover, {.position = {100, i % 3 == 0 ? not_finite[0] : static_cast<float>(i % 7)}});
    }
    EXPECT_EQ(count_of(one_picture(scene, view, 0), transparent), 256 - 16);
}

TEST_F(BadInput, StaleAndForeignImagesAreRefusedWhereverOneIsTaken) {
    const Image removed = images.add({{2, 2}, blue});
    images.remove(removed);
    images.add({{2, 2}, green});
    Images others;
    for (const Image image : {removed, others.add({{2, 2}, blue})}) {
        EXPECT_THROW(images.remove(image), Error);
        EXPECT_THROW(images.replace(image, {{1, 1}, blue}), Error);
        EXPECT_THROW(images.bitmap(image), Error);
        EXPECT_THROW(scene.set_image(root, image), Error);
        EXPECT_THROW(scene.add(root, Repeat{image, {4, 4}}), Error);
        EXPECT_THROW(scene.play(root, {{{image, 1}}}), Error);
        EXPECT_THROW(TileSet{images}.add(image), Error);
        EXPECT_THROW(renderer.render_to(image, scene), Error);
    }
    EXPECT_THROW(scene.add(root, Instances{others, others.all().front(), 1}), Error);
    EXPECT_THROW(add_tiles(scene, root, TileLayer{TileSet{others}}), Error);
}

class DeepChain : public GlTest, public testing::WithParamInterface<int> {};

TEST_P(DeepChain, OfAHundredThousandNodesDraws) {
    const int kind = GetParam();
    const NodeOptions options{.clip = (kind & 1) != 0 ? std::optional{Box{{0, 0}, {8, 8}}} : std::nullopt,
                              .is_static = (kind & 2) != 0,
                              .cache = (kind & 4) != 0};
    const Image dot = images.add({{1, 1}, red});
    Scene scene{images};
    Node last = scene.root();
    for (int i = 1; i < 100'000; ++i) {
        last = scene.add_sprite(last, dot, options);
    }
    scene.add_sprite(last, images.add({{2, 2}, green}), {.position = {2, 2}});
    const Bitmap picture = draw(scene, {.size = {8, 8}});
    EXPECT_EQ(count_of(picture, red), 1);
    EXPECT_EQ(count_of(picture, green), 4);
}

std::string name_of_chain(const testing::TestParamInfo<int>& info) {
    return info.param == 0   ? "Plain"
           : info.param == 1 ? "Clipped"
           : info.param == 2 ? "Static"
           : info.param == 4 ? "Cached"
                             : "All";
}

INSTANTIATE_TEST_SUITE_P(, DeepChain, testing::Values(0, 1, 2, 4, 7), name_of_chain);

}  // namespace
}  // namespace test
