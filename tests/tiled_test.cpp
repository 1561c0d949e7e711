#include <fmt/format.h>
#include <zlib.h>

#include "support/gl_test.hpp"
#include "support/pictures.hpp"
#include "support/saved_as.hpp"
#include "support/workspace.hpp"

namespace test {
namespace {

namespace fs = std::filesystem;

const std::string inline_tileset =
    R"(<tileset firstgid="1" name="t" tilewidth="4" tileheight="4"><image source="t.png"/></tileset>)";
const std::string csv_layer = R"(<layer name="ground" width="2" height="2"><data encoding="csv">1,2,
3,0</data></layer>)";

std::string tmx(const std::string& layers, const std::string& tilesets = inline_tileset,
                const std::string& attributes = "") {
    return fmt::format("<map width=\"2\" height=\"2\" tilewidth=\"4\" tileheight=\"4\" {}>\n{}\n{}\n</map>", attributes,
                       tilesets, layers);
}

std::string packed_layer(std::string_view compression, std::string_view text, int side = 2) {
    return fmt::format(
        R"(<layer width="{0}" height="{0}"><data encoding="base64" compression="{1}">{2}</data></layer>)", side,
        compression, text);
}

std::string base64_of(const std::vector<unsigned char>& bytes) {
    std::string text;
    for (std::size_t bit = 0; bit < 8 * bytes.size(); bit += 6) {
        const unsigned pair = bytes[bit / 8] << 8 | (bit / 8 + 1 < bytes.size() ? bytes[bit / 8 + 1] : 0);
        text += "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"[pair >> (10 - bit % 8) & 63];
    }
    return text;
}

class Tiled : public GlTest {
protected:
    /// Three tiles of 4x4.
    static Bitmap tiles_of(const std::array<Color, 3>& colors) {
        Bitmap art{{12, 4}, white};
        for (int i = 0; i < 48; ++i) {
            art.pixels[i] = colors.at(i % 12 / 4);
        }
        return art;
    }

    Tiled() { workspace.write("t.png", tiles_of({red, green, blue})); }

    Bitmap picture_of(const fs::path& file) {
        Document document = open_document(file);
        return draw(document.screen().scene, document.screen().view);
    }
    Bitmap picture(const std::string& map) { return picture_of(workspace.write("map.tmx", map)); }
    TiledMap load(const std::string& map) { return load_map(scene, scene.root(), workspace.write("map.tmx", map)); }
    std::string refusal(const std::string& map) {
        return error_of([&] { load(map); });
    }

    Workspace workspace;
    Scene scene{images};
};

TEST_F(Tiled, EveryEncodingGivesTheSamePictureAtFullSizeOnAClearBackground) {
    const Bitmap expected = picture(tmx(csv_layer, inline_tileset, R"(backgroundcolor="#ffffff")"));
    ASSERT_EQ(expected.size, glm::ivec2(8, 8));
    EXPECT_EQ((std::array{expected.at(0, 0), expected.at(7, 0), expected.at(0, 7), expected.at(7, 7)}),
              (std::array{red, green, blue, transparent}));
    for (const std::string& layer :
         {packed_layer("", "AQAAAAIAAAADAAAAAAAAAA=="), packed_layer("zlib", "eJxjZGBgYAJiZgYIAAAAUAAH"),
          packed_layer("gzip", "H4sIAAAAAAAAA2NkYGBgAmJmBggAALhDZyAQAAAA"),
          packed_layer("zstd", "KLUv/SAQgQAAAQAAAAIAAAADAAAAAAAAAA=="),
          std::string{R"(<layer><data><tile gid="1"/><tile gid="2"/><tile gid="3"/><tile/></data></layer>)"}}) {
        EXPECT_TRUE(same_picture(picture(tmx(layer)), expected)) << layer;
    }
    EXPECT_TRUE(same_picture(
        picture(
            R"({"width": 2, "height": 2, "tilewidth": 4, "tileheight": 4, "layers": [{"type": "tilelayer", "data": [1, 2, 3, 0]}],
        "tilesets": [{"firstgid": 1, "image": "t.png", "tilewidth": 4, "tileheight": 4}]})"),
        expected));
}

TEST_F(Tiled, FilesAsWindowsSavesThemGiveTheSamePicture) {
    const Bitmap expected = picture(tmx(csv_layer));
    workspace.write("地 图/art/图块.png", tiles_of({red, green, blue}));
    const std::vector<std::string> tilesets =
        saved_every_way("{\"image\": \"..\\\\ART\\\\图块.PNG\",\n\"tilewidth\": 4, \"tileheight\": 4}");
    const std::vector<std::string> maps =
        saved_every_way(tmx(csv_layer, R"(<tileset firstgid="1" source="Sets\Town.TSJ"/>)"));
    for (std::size_t i = 0; i < maps.size(); ++i) {
        workspace.write("地 图/sets/town.tsj", tilesets[i]);
        EXPECT_TRUE(same_picture(picture_of(workspace.write("地 图/my map.txt", maps[i])), expected)) << i;
    }
    const TiledMap misnamed = load(tmx(
        csv_layer, R"(<tileset firstgid="1" tilewidth="4" tileheight="4"><image source="C:\art\t.png"/></tileset>)"));
    EXPECT_THAT(misnamed.warnings, testing::ElementsAre(AllOf(HasSubstr("used"), HasSubstr("t.png"))));
}

TEST_F(Tiled, AGameReadsObjectsPropertiesAndCells) {
    workspace.write("t.tsx", R"(<tileset name="town" tilewidth="4" tileheight="4"><image source="t.png"/>
        <tile id="1" type="wall"><properties><property name="solid" type="bool" value="true"/></properties>
        <objectgroup><object width="4" height="2"/></objectgroup></tile></tileset>)");
    workspace.write(
        "chest.tx",
        R"(<template><tileset firstgid="7" source="t.tsx"/><object name="chest" gid="8" width="8" height="8">
        <properties><property name="gold" type="int" value="5"/><property name="key" value="iron"/></properties></object></template>)");
    TiledMap map = load(tmx(R"(<group name="town">)" + csv_layer + R"(<objectgroup name="things">
        <object id="4" template="chest.tx" x="1" y="9"><properties><property name="gold" type="int" value="70"/></properties></object>
        <object name="path" class="route" x="2" y="3"><polyline points="0,0 5,-1.5"/><properties><property name="style" type="class">
        <properties><property name="ink" type="color" value="#80ff0000"/></properties></property></properties></object>
        </objectgroup></group>)",
                            R"(<tileset firstgid="1" source="t.tsx"/>)"));
    const MapTile& wall = *map.about(map.layer("town/ground").cells->at(map.cell_at({5, 1})));
    EXPECT_EQ(wall.gid, 2);
    EXPECT_TRUE(wall.properties.flag("solid"));
    EXPECT_EQ(wall.shapes.at(0).size, glm::vec2(4, 2));
    const MapObject& chest = map.object("chest");
    EXPECT_EQ(chest.type, "wall");
    EXPECT_EQ(chest.properties.number("gold"), 70);
    EXPECT_EQ(chest.properties.text("key"), "iron");
    EXPECT_EQ(scene.bounds(chest.node), (Box{{1, 1}, {8, 8}}));
    EXPECT_EQ(map.object("path").points.at(1), glm::vec2(5, -1.5));
    EXPECT_EQ(map.object("path").properties.color("style.ink"), (Color{255, 0, 0, 128}));
    EXPECT_THAT(error_of([&] { chest.properties.flag("gold"); }), HasSubstr("is a number, not a flag"));
    EXPECT_THAT(error_of([&] { map.layer("town/thing"); }), HasSubstr("town/things"));

    map.layer("ground").cells->set({3, 3}, map.tile_of_gid(3));
    EXPECT_EQ(draw(scene, {.size = {16, 16}}).at(13, 13), blue);
}

TEST_F(Tiled, SpritesGoBetweenLayersInTheSameDraw) {
    TiledMap map = load(tmx(csv_layer + R"(<layer name="roofs"><data encoding="csv">3,0,0,0</data></layer>)"));
    scene.add_sprite(map.layer("ground").node, images.add({{8, 4}, white}, {.filter = Filter::nearest}));
    const Bitmap drawn = draw(scene, {.size = {8, 8}});
    EXPECT_EQ(drawn.at(1, 1), blue);
    EXPECT_EQ(drawn.at(5, 1), white);
    EXPECT_EQ(renderer.stats().draw_calls, 1);
}

TEST_F(Tiled, ParallaxMultipliesDownGroupsAndImageLayersRepeatWithoutEnd) {
    load(tmx(
        R"(<group parallaxx="0.5"><imagelayer parallaxx="0.5" repeatx="1" offsety="2"><image source="t.png" trans="00ff00"/></imagelayer></group>)",
        "", R"(parallaxoriginx="8")"));
    // The layer moves by three quarters of 48,016 pixels, which is 3,001 copies; the view's left edge is 4 past a copy.
    const Bitmap drawn = draw(scene, {.size = {16, 8}, .camera = {glm::dvec2{8 + 48'016, 4}}});
    EXPECT_EQ((std::array{drawn.at(1, 3), drawn.at(5, 3), drawn.at(9, 3), drawn.at(9, 7)}),
              (std::array{transparent, blue, red, transparent}));
}

TEST_F(Tiled, PartsOfImagesFitTheGridAndAnimate) {
    load(tmx(
        R"(<layer><data encoding="csv">21,0,0,0</data></layer><objectgroup><object gid="21" x="4" y="8" width="4" height="4"/></objectgroup>)",
        R"(<tileset firstgid="1" tilerendersize="grid"><tile id="9" x="8" y="0" width="2" height="2"><image source="t.png"/></tile>
        <tile id="20" x="4" y="0" width="2" height="2"><image source="t.png"/>
        <animation><frame tileid="20" duration="100"/><frame tileid="9" duration="100"/></animation></tile></tileset>)"));
    EXPECT_EQ(count_of(draw(scene, {.size = {8, 8}}), green), 32);
    scene.advance(0.15);
    EXPECT_EQ(count_of(draw(scene, {.size = {8, 8}}), blue), 32);
}

TEST_F(Tiled, AFolderShowsItsTilesAndThenEachMapAndASceneFileCanHoldOne) {
    workspace.write("a.tmx", tmx(csv_layer));
    workspace.write(
        "more/b.tmx",
        tmx(csv_layer, R"(<tileset firstgid="1" tilewidth="4" tileheight="4"><image source="../t.png"/></tileset>)"));
    workspace.write("page.tsx", "export const Page = () => <map tilewidth={4} />;");
    Document folder = open_document(workspace / "");
    EXPECT_EQ(folder.screens.size(), 3);
    EXPECT_EQ(folder.images.all().size(), 3);
    EXPECT_TRUE(folder.images.find("t.png#2"));
    EXPECT_EQ(count_of(draw(folder.screen("more/b.tmx").scene, folder.screen("more/b.tmx").view), blue), 16);

    const Bitmap drawn =
        picture_of(workspace.write("scene.json", R"({"size": [16, 16], "screens": [{"id": "s", "nodes": [
        {"map": "a.tmx", "position": [8, 8], "children": [{"rect": [4, 4], "z": 9}]}, {"map": "more/b.tmx"}]}]})"));
    EXPECT_EQ((std::array{drawn.at(1, 1), drawn.at(9, 9), drawn.at(13, 9)}), (std::array{red, white, green}));
}

TEST_F(Tiled, AReloadFollowsTheMapAndItsImages) {
    Document document = open_document(workspace.write("map.tmx", tmx(csv_layer)));
    const Image first = document.images.find("t.png#0");
    workspace.write("t.png", tiles_of({white, green, {1, 2, 3}}));
    workspace.write("map.tmx", tmx(R"(<layer><data encoding="csv">1,1,1,1</data></layer>)"));
    EXPECT_TRUE(document.changed_on_disk());
    document.reload();
    EXPECT_EQ(document.images.find("t.png#0"), first);
    EXPECT_EQ(count_of(draw(document.screen().scene, document.screen().view), white), 64);
}

TEST_F(Tiled, OnlyTheUsedTilesOfAHugeTilesetAreLoaded) {
    workspace.write("huge.png", Bitmap{{400, 400}, red});
    const TiledMap map =
        load(tmx(R"(<layer><data encoding="csv">9000,0,0,5</data></layer>)",
                 R"(<tileset firstgid="1" tilewidth="4" tileheight="4"><image source="huge.png"/></tileset>)"));
    EXPECT_EQ(images.all().size(), 2);
    EXPECT_EQ(map.tile_of_gid(9000 | flip::x), map.layers[0].cells->at({0, 0}) | flip::x);
}

TEST_F(Tiled, BrokenFilesGetAMessageWithTheFileAndThePlaceAndChangeNothing) {
    EXPECT_THAT(
        refusal(tmx(csv_layer,
                    R"(<tileset firstgid="1" tilewidth="4" tileheight="4"><image source="gone.png"/></tileset>)")),
        HasSubstr(R"(map.tmx: line 2: cannot find the image "gone.png")"));
    EXPECT_THAT(refusal(tmx(csv_layer, R"(<tileset firstgid="1" source="gone.tsx"/>)")),
                HasSubstr(R"(map.tmx: line 2: cannot find "gone.tsx")"));
    EXPECT_THAT(
        refusal(tmx(
            "",
            R"(<tileset firstgid="1" name="n"><tile id="3" x="10" width="4"><image source="t.png"/></tile></tileset>)")),
        AllOf(HasSubstr(R"(map.tmx: tile 3 of "n")"), HasSubstr("outside")));
    EXPECT_THAT(refusal(tmx(csv_layer).substr(0, 200)), AllOf(HasSubstr("map.tmx: line 3"), HasSubstr("cut off")));
    EXPECT_THAT(refusal(tmx(R"(<layer><data encoding="csv">1,2,3</data></layer>)")),
                HasSubstr("line 3: has 3 cells, but its width and height make 4"));
    EXPECT_THAT(refusal(tmx(R"(<layer><data encoding="csv">1,2,-3,4</data></layer>)")), HasSubstr(R"(cell 2 is "-3")"));
    EXPECT_THAT(refusal(tmx(packed_layer("zlib", "eJxjZGBgYAJi"))), HasSubstr("damaged"));
    EXPECT_THAT(refusal(tmx("", "", R"(orientation="oblique")")), HasSubstr("oblique"));

    workspace.write("a.tx", R"(<template><object template="b.tj"/></template>)");
    workspace.write("b.tj", R"({"object": {"template": "./A.tx"}})");
    EXPECT_THAT(refusal(tmx(R"(<objectgroup><object template="a.tx"/></objectgroup>)")),
                AllOf(HasSubstr("b.tj: object"), HasSubstr("circle: a.tx -> b.tj -> a.tx")));
    EXPECT_THAT(refusal(tmx("", R"(<tileset firstgid="1" source="map.tmx"/>)")), HasSubstr("circle"));
    EXPECT_EQ(scene.size(), 1);
    EXPECT_TRUE(images.all().empty());

    EXPECT_THAT(load(tmx(R"(<layer name="l"><data encoding="csv">1,9,9,0</data></layer>)")).warnings,
                testing::ElementsAre(HasSubstr(R"("l" uses 2 tiles)")));
}

TEST_F(Tiled, DataThatWouldUnpackToGigabytesIsRefusedUnread) {
    const std::vector<unsigned char> zeros(1 << 20);
    std::vector<unsigned char> packed(1 << 12);
    uLongf size = packed.size();
    ASSERT_EQ(compress(packed.data(), &size, zeros.data(), zeros.size()), Z_OK);
    packed.resize(size);
    EXPECT_THAT(refusal(tmx(packed_layer("zlib", base64_of(packed)))), HasSubstr("has more cells"));
    EXPECT_THAT(refusal(tmx(packed_layer("zlib", base64_of(packed), 40'000))), HasSubstr("which is the limit"));
    EXPECT_THAT(refusal(tmx(R"(<layer width="1" height="50000000"><data encoding="base64"/></layer>)")),
                HasSubstr("which is the limit"));
}

}  // namespace
}  // namespace test
