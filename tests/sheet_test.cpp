#include <fmt/format.h>

#include "formats/parse/document_reader.hpp"
#include "support/gl_test.hpp"
#include "support/pictures.hpp"
#include "support/saved_as.hpp"
#include "support/workspace.hpp"

namespace test {
namespace {

using testing::ElementsAre;

/// A letter F of 37x58, each pixel its own colour, at 3,7 in an image of 48x66.
Bitmap letter_f() {
    Bitmap image{{48, 66}, transparent};
    for (std::uint8_t y = 0; y < 58; ++y) {
        for (int x = 0; x < (y < 9 ? 37 : y / 8 == 3 ? 25 : 9); ++x) {
            image.at(3 + x, 7 + y) = {static_cast<std::uint8_t>(x * 6), static_cast<std::uint8_t>(100 + y * 2), 0};
        }
    }
    return image;
}

/// The trimmed F at 2,1 among magenta neighbours, after that many quarter turns clockwise.
Bitmap page_with_f(int turns) {
    const Bitmap letter = letter_f();
    Bitmap page{{64, 64}, magenta};
    for (int y = 0; y < 58; ++y) {
        for (int x = 0; x < 37; ++x) {
            const std::array<glm::ivec2, 4> at{{{x, y}, {57 - y, x}, {36 - x, 57 - y}, {y, 36 - x}}};
            page.at(2 + at[turns].x, 1 + at[turns].y) = letter.at(3 + x, 7 + y);
        }
    }
    return page;
}

std::string plist_of(const std::string& frame, const std::string& metadata = "") {
    return "<?xml version=\"1.0\"?>\n<!DOCTYPE plist SYSTEM "
           "\"none.dtd\">\n<plist><dict><key>frames</key><dict>\n<key>f</key><dict>" +
           frame + "</dict></dict><key>metadata</key><dict><key>textureFileName</key><string>PAGE</string>" + metadata +
           "</dict></dict></plist>";
}

const std::string json_f = R"("frame": {"x": 2, "y": 1, "w": 37, "h": 58}, "rotated": true,
    "spriteSourceSize": {"x": 3, "y": 7}, "sourceSize": {"w": 48, "h": 66})";
const std::string json_hash_f = R"({"frames": {"f": {)" + json_f + R"(}}, "meta": {"image": "PAGE"}})";

/// The F in each format, with its turns. PAGE stands for the image's name.
const std::vector<std::pair<int, std::string>> sheets_of_f{
    {1, json_hash_f},
    {1, R"({"frames": [{"filename": "f", )" + json_f + R"(}], "meta": {"image": "PAGE"}})"},
    {1, R"({"textures": [{"image": "PAGE", "frames": [{"filename": "f", )" + json_f + "}]}]}"},
    {0, plist_of("<key>x</key><integer>2</integer><key>y</key><real>1</real><key>width</key><real>37</real>"
                 "<key>height</key><real>58</real><key>offsetX</key><real>-2.5</real><key>offsetY</key><real>-3</real>"
                 "<key>originalWidth</key><real>-48</real><key>originalHeight</key><real>66</real>")},
    {1, plist_of("<key>frame</key><string>{{2, 1}, {37, 58}}</string><key>offset</key><string>{-2,-3}</string>"
                 "<key>rotated</key><true/><key>sourceSize</key><string>{48,66}</string>")},
    {1, plist_of("<key>textureRect</key><string>{{2,1},{58,37}}</string><key>spriteSize</key><string>{37,58}</string>"
                 "<key>spriteOffset</key><string>{-2.5,-3}</string><key>textureRotated</key><true/>"
                 "<key>spriteSourceSize</key><string>{48,66}</string>")},
    {1, R"(<TextureAtlas imagePath="PAGE"><SubTexture name="f" x="2" y="1" width="58" height="37" rotated="true"
        frameX="-3" frameY="-7.0" frameWidth="48" frameHeight="66"/></TextureAtlas>)"},
    {1, R"(<TextureAtlas imagePath="PAGE"><sprite n="f" x="2" y="1" w="58" h="37" r="y"
        oX="3" oY="7" oW="48" oH="66"/></TextureAtlas>)"},
    {3,
     "\nPAGE\nformat: RGBA8888\nfilter: Linear,Linear\nf\n  rotate: true\n  xy: 2, 1\n  size: 37, 58\n  orig: 48, 66\n "
     " offset: 3, 1\n  index: -1\n"},
    {2, "PAGE\nf\nbounds:2,1,37,58\noffsets:3,1,48,66\nrotate:180\n"},
    {1, "PAGE\nsize:64,64\nf\nrotate:270\nbounds:2,1,37,58\noffsets:3,1,48,66\nunknown:1\n"},
};

std::string naming_page(std::string text, const std::string& page) {
    return text.replace(text.find("PAGE"), 4, page);
}

class SheetTest : public GlTest {
protected:
    Sheet load(const std::string& text, const SheetOptions& options = {}) {
        return load_sheet(images, space.write("hero.dat", naming_page(text, "page.png")), options);
    }
    std::string error_in(const std::string& text) {
        return error_of([&] { load(text); });
    }
    /// Four frames in a row, 2x2 and of 10, 20, 30 and 40 ms, named so that sorting would shuffle them.
    Sheet load_aseprite(const std::string& meta) {
        space.write("page.png", Bitmap{{8, 2}, red});
        std::string frames;
        for (int i = 0; i < 4; ++i) {
            frames += fmt::format(R"("{}": {{"frame": {{"x": {}, "y": 0, "w": 2, "h": 2}}, "duration": {}}},)", 8 + i,
                                  2 * i, 10 + 10 * i);
        }
        return load(R"({"frames": {)" + frames + R"(}, "meta": {"image": "PAGE", )" + meta + "}}");
    }
    std::string steps_of(const Animation& animation) const {
        std::string steps;
        for (const Animation::Frame& frame : animation.frames) {
            steps += images.options(frame.image).name + " ";
        }
        return steps + (animation.loop ? "loop" : "end");
    }
    static std::vector<std::string> names_in(const Images& all) {
        std::vector<std::string> names;
        for (const Image image : all.all()) {
            names.push_back(all.options(image).name);
        }
        return names;
    }
    std::pair<std::size_t, std::size_t> pages_and_texels() const {
        const LayoutStats stats = Atlases{images}.describe({.strategy = "none"});
        return {stats.pages, stats.bytes / 4};
    }

    Workspace space;
};

TEST_F(SheetTest, EveryFormatRestoresATurnedAndTrimmedFrameHoweverItWasSaved) {
    for (const auto& [turns, text] : sheets_of_f) {
        space.write("My Art/图 1.png", page_with_f(turns));
        const std::string path = text.starts_with('{') ? R"(my art\\图 1.PNG)" : R"(my art\图 1.PNG)";
        for (const std::string& bytes : saved_every_way(naming_page(text, path))) {
            const Document document = open_document(space.write("英雄 sheet.dat", bytes));
            EXPECT_TRUE(same_picture(document.images.bitmap(document.images.find("f")), letter_f())) << text;
            EXPECT_THAT(document.warnings, ElementsAre());
        }
    }
}

TEST_F(SheetTest, AFrameDrawsAsItsLooseImageInEveryFlipWithNoTraceOfItsNeighbours) {
    for (const std::size_t format : {0, 3, 8, 9}) {
        for (const Filter filter : {Filter::linear, Filter::nearest}) {
            images = {};
            space.write("page.png", page_with_f(sheets_of_f[format].first));
            const Image frame = load(sheets_of_f[format].second, {.filter = filter}).frames.at(0);
            EXPECT_EQ(pages_and_texels(), std::pair(std::size_t{1}, std::size_t{64} * 64));
            const auto scene_of = [&](Image image) {
                Scene scene{images};
                for (const glm::vec2 scale : {glm::vec2{11, 11}, {-1, 1}, {1, -1}, {-2, -2}}) {
                    scene.add_sprite(scene.root(), image, {.position = {100.5, 100.5}, .scale = scale});
                }
                return scene;
            };
            const View view{.size = {256, 256}};
            const Bitmap loose = draw(scene_of(images.add(letter_f(), {.filter = filter})), view, unbatched);
            for (const char* strategy : {"none", "single"}) {
                const Bitmap picture = draw(scene_of(frame), view, {.strategy = strategy});
                EXPECT_TRUE(same_picture(picture, loose, 2, 0.999)) << format << strategy;
                EXPECT_EQ(std::ranges::max(picture.pixels, {}, &Color::b).b, 0);
            }
        }
    }
}

TEST_F(SheetTest, UnderNoneFramesShareTheirPageAndMipmapsStillDoNotBleed) {
    Bitmap page{{96, 40}, magenta};
    for (int i = 0; i < 32 * 32; ++i) {
        page.at(32 + i % 32, i / 32) = green;
    }
    const Sheet sheet = load_sheet(images, space.write("row.png", page), {.grid = Grid{{32, 32}}});
    EXPECT_EQ(steps_of(sheet.animation("row")), "row#0 row#1 row#2 loop");
    EXPECT_EQ(pages_and_texels(), std::pair(std::size_t{1}, std::size_t{96} * 40));
    Scene scene{images};
    scene.add_sprite(scene.root(), sheet.frames[1], {.position = {1.5, 1.5}, .scale = glm::vec2{1 / 16.0}});
    const View view{.size = {8, 8}};
    const Bitmap far_away = draw(scene, view, {.strategy = "none", .atlas = {.mipmaps = 4}});
    EXPECT_EQ(std::pair(count_of(far_away, green), count_of(far_away, transparent)),
              std::pair(std::size_t{4}, std::size_t{60}));
    scene.add_sprite(scene.root(), sheet.frames[0]);
    EXPECT_EQ(draws(scene, view, {.strategy = "none", .batching = Batching::adjacent}), 1);
    scene.add_sprite(scene.root(),
                     load_sheet(images, space.write("more.png", page), {.grid = Grid{{32, 32}}}).frames[0]);
    EXPECT_EQ(draws(scene, view, {.strategy = "none", .batching = Batching::reorder}), 2);
}

TEST_F(SheetTest, AnOutlineKeepsOutTheNeighbourThatSharesItsRectangle) {
    Bitmap page{{8, 8}, blue};
    for (int i = 0; i < 64; ++i) {
        page.pixels[i] = i % 8 + i / 8 < 7 ? red : i % 8 + i / 8 == 7 ? transparent : blue;
    }
    space.write("page.png", page);
    const Sheet sheet = load(R"({"meta": {"image": "PAGE"}, "frames": [
        {"frame": {"x": 0, "y": 0, "w": 8, "h": 8}, "verticesUV": [[0, 0], [8, 0], [0, 8]], "triangles": [[0, 1, 2]]},
        {"frame": {"x": 0, "y": 0, "w": 8, "h": 8}, "verticesUV": [[8, 8], [8, 0], [0, 8]], "triangles": [[0, 1, 2]]}]})");
    Scene scene{images};
    scene.add_sprite(scene.root(), sheet.frames.at(0));
    scene.add_sprite(scene.root(), sheet.frames.at(1), {.position = {8, 0}});
    const Bitmap picture = draw(scene, {.size = {16, 8}}, unbatched);
    EXPECT_EQ(count_of(picture, red), 28);
    EXPECT_EQ(count_of(picture, blue), 28);
    EXPECT_EQ(pages_and_texels().first, 1);
}

TEST_F(SheetTest, APremultipliedPageIsNotMultipliedAgain) {
    space.write("page.png", Bitmap{{1, 1}, {100, 50, 0, 128}});
    const std::string frame = "<key>frame</key><string>{{0,0},{1,1}}</string>";
    for (const Sheet& sheet :
         {load("PAGE\npma: true\nf\nbounds: 0,0,1,1"), load(plist_of(frame, "<key>premultiplyAlpha</key><true/>")),
          load(plist_of(frame), {.premultiplied = true})}) {
        Scene scene{images};
        scene.add_sprite(scene.root(), sheet.frames.at(0));
        EXPECT_EQ(draw(scene, {.size = {1, 1}}).at(0, 0), (Color{100, 50, 0, 128}));
    }
}

TEST_F(SheetTest, AsepriteTagsAreUnrolledInFileOrder) {
    const Sheet sheet = load_aseprite(R"("frameTags": [{"name": "a", "from": 1, "to": 3},
        {"name": "a", "from": 0, "to": 1, "direction": "reverse", "repeat": "2"},
        {"name": "b", "from": 0, "to": 3, "direction": "pingpong"},
        {"name": "c", "from": 0, "to": 2, "direction": "pingpong_reverse", "repeat": "3"},
        {"name": "d", "from": 2, "to": 2, "direction": "pingpong"}])");
    EXPECT_EQ(steps_of(sheet.animation("a")), "9 10 11 loop");
    EXPECT_EQ(steps_of(sheet.animation("a#1")), "9 8 9 8 end");
    EXPECT_EQ(steps_of(sheet.animation("b")), "8 9 10 11 10 9 loop");
    EXPECT_EQ(steps_of(sheet.animation("c")), "10 9 8 9 10 9 8 end");
    EXPECT_EQ(steps_of(sheet.animation("d")), "10 loop");
    EXPECT_DOUBLE_EQ(sheet.animation("a").frames[2].seconds, 0.04);
    EXPECT_EQ(steps_of(load_aseprite(R"("frameTags": [])").animation("hero")), "8 9 10 11 loop");
    EXPECT_THAT(error_of([&] { load_aseprite(R"("frameTags": [{"name": "a", "from": 1, "to": 4}])"); }),
                HasSubstr("meta.frameTags[0].to: is 4"));
    EXPECT_THAT(error_of([&] { load_aseprite(R"("frameTags": [{"name": "a", "from": 0, "to": 3, "repeat": 1e30}])"); }),
                HasSubstr("which is the limit"));
}

TEST_F(SheetTest, IndicesAndNumberedNamesMakeAnimations) {
    space.write("page.png", Bitmap{{8, 8}, red});
    const Sheet indexed = load("PAGE\nrun\nbounds:0,0,1,1\nindex:10\n\npage.png\nrun\nbounds:1,0,1,1\nindex:2\n",
                               {.frames_per_second = 4});
    EXPECT_EQ(steps_of(indexed.animation("run")), "run#2 run#10 loop");
    EXPECT_EQ(indexed.animation("run").frames[0].seconds, 0.25);
    const Sheet numbered = load(R"(<TextureAtlas imagePath="PAGE">
        <SubTexture name="fly_10.png" x="0" y="0" width="4" height="4" pivotX="1" pivotY="2"/>
        <SubTexture name="fly_9.png" x="4" y="0" width="4" height="4"/></TextureAtlas>)");
    EXPECT_EQ(steps_of(numbered.animation("fly")), "fly_9.png fly_10.png loop");
    EXPECT_EQ(images.options(numbered.frames[1]).pivot, glm::vec2(0.25, 0.5));
}

TEST_F(SheetTest, PivotsBordersAndAliasesAreKept) {
    const Sheet sliced = load_aseprite(R"("slices": [{"keys": [{"frame": 2, "bounds": {"x": 1, "y": 0, "w": 1, "h": 2},
        "pivot": {"x": 0, "y": 2}, "center": {"x": 0, "y": 0, "w": 1, "h": 1}}]}])");
    EXPECT_FALSE(images.options(sliced.frames[1]).pivot);
    EXPECT_EQ(images.options(sliced.frames[3]).pivot, glm::vec2(0.5, 1));
    EXPECT_EQ(images.options(sliced.frames[3]).borders, glm::ivec4(1, 0, 0, 1));
    space.write("page.png", Bitmap{{9, 9}, red});
    const std::string json = R"({"meta": {"image": "PAGE"}, "frames": [{"frame": {"x": 0, "y": 0, "w": 9, "h": 9}, )";
    for (const std::string& text : {std::string{"PAGE\nf\nbounds:0,0,9,9\nsplit:1,3,2,4"},
                                    json + R"("borders": {"left": 1, "top": 2, "right": 3, "bottom": 4}}]})",
                                    json + R"("scale9Borders": {"x": 1, "y": 2, "w": 5, "h": 3}}]})"}) {
        EXPECT_EQ(images.options(load(text).frames.at(0)).borders, glm::ivec4(1, 2, 3, 4));
    }
    images = {};
    load(
        plist_of("<key>textureRect</key><string>{{0,0},{4,4}}</string><key>anchor</key><string>{0.5,0.25}</string>"
                 "<key>aliases</key><array><string>g</string></array>"));
    EXPECT_EQ(images.options(images.find("g")).pivot, glm::vec2(0.5, 0.75));
    EXPECT_EQ(pages_and_texels(), std::pair(std::size_t{1}, std::size_t{81}));
}

TEST_F(SheetTest, FilesOfAMultipackThatNameEachOtherAreReadOnce) {
    for (const auto& [own, other] : {std::pair{"a", "b"}, {"b", "a"}}) {
        space.write(fmt::format("{}.png", own), Bitmap{{1, 1}, red});
        space.write(fmt::format("{}.json", own),
                    fmt::format(R"({{"frames": {{"{0}": {{"frame": {{"x": 0, "y": 0, "w": 1, "h": 1}}}}}},
            "animations": {{"both": ["a", "b"]}}, "meta": {{"related_multi_packs": ["./{1}.json"]}}}})",
                                own, other));
    }
    EXPECT_EQ(steps_of(load_sheet(images, space / "b.json").animation("both")), "a b loop");
    EXPECT_THAT(names_in(open_document(space / "").images), ElementsAre("a", "b"));
    const Document scene = open_document(
        space.write("scene.json", R"({"sheets": [{"file": "a.json"}, {"file": "b.json"}], "screens": [{}]})"));
    EXPECT_THAT(names_in(scene.images), ElementsAre("a", "b"));
    EXPECT_EQ(scene.animations.at("a/both").frames.size(), 2);
}

TEST_F(SheetTest, AMisnamedImageIsFoundAndNamed) {
    const auto warning_for = [&](const std::string& name) {
        return load_sheet(images, space.write("hero.json", naming_page(json_hash_f, name))).warnings.at(0);
    };
    space.write("Page.png", page_with_f(1));
    space.write("hero.png", page_with_f(1));
    space.write("sheet.png", Bitmap{{1, 1}, red});
    EXPECT_THAT(warning_for(R"(C:\\Art\\page.png)"), testing::EndsWith("/Page.png"));
    EXPECT_THAT(warning_for("stale.png"), AllOf(HasSubstr("stale.png"), testing::EndsWith("/hero.png")));
    EXPECT_THAT(warning_for("sheet.png"), testing::EndsWith("/hero.png"));
    EXPECT_THAT(error_of([&] { load(json_hash_f, {.image = space / "sheet.png"}); }),
                HasSubstr("sheet.png, which is 1x1"));
}

TEST_F(SheetTest, BadSheetsNameTheFileThePlaceAndTheCause) {
    EXPECT_THAT(error_in(json_hash_f), HasSubstr(R"(hero.dat: cannot find the image "page.png"; looked for)"));
    space.write("page.png", "RIFF....WEBPVP8 ");
    EXPECT_THAT(error_in(json_hash_f), HasSubstr("page.png: is in the WebP format"));
    space.write("page.png", Bitmap{{30, 30}, red});
    for (const auto& [turns, text] : sheets_of_f) {
        EXPECT_THAT(error_in(text), AllOf(HasSubstr(R"(hero.dat: frame "f" is)"), HasSubstr("at 2,1, outside")));
    }
    for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
             {json_hash_f.substr(0, json_hash_f.size() - 2), "hero.dat: line 2: not valid JSON"},
             {"<TextureAtlas imagePath=\"PAGE\">\n<SubTexture na", "hero.dat: line 2: not valid XML"},
             {"PAGE\nsize:1,1\nf\n", R"(hero.dat: line 3: the region "f" needs)"},
             {"PAGE\nf\nbounds:1,1,", R"(hero.dat: line 3: "bounds" is "1,1,", but must be 4 numbers)"},
             {"PAGE\nf\nbounds:0,0,1,1\noffsets:0,0,1e9,1", "each side must be from 1 to 16384"},
             {"PAGE\nf\nbounds:0,0,-1,1", "outside"},
             {plist_of("<key>frame</key><string>{a}</string>"), R"(hero.dat: line 4: "frame" is "{a}")"},
             {R"({"PAGE": 1})", "is not a sprite sheet"},
             {"bplist00PAGE", "binary plist"}}) {
        EXPECT_THAT(error_in(text), HasSubstr(message));
    }
    EXPECT_TRUE(images.all().empty());
}

TEST_F(SheetTest, AFolderCutsItsSheetsAndFontsAndLeavesOutTheirPages) {
    space.write("art/hero/page.png", page_with_f(1));
    space.write("art/hero/a.json", naming_page(json_hash_f, "page.png"));
    space.write("art/hero/b.xml", naming_page(sheets_of_f[6].second, "page.png"));
    space.write("art/loose.png", letter_f());
    space.write("art/notes.json", "{not JSON");
    space.write("art/glyphs.png", Bitmap{{2, 2}, red});
    space.write("art/a.fnt",
                "common lineHeight=2\npage file=glyphs.png\nchar id=65 x=0 y=0 width=2 height=2 xadvance=2");
    Document document = open_document(space / "art");
    EXPECT_THAT(names_in(document.images), ElementsAre("loose.png", "hero/f", "hero/b.xml/f", "a.fnt#U+0041"));
    EXPECT_EQ(document.images.options(document.images.find("hero/f")).tags.at("folder"), "hero");
    EXPECT_EQ(Recording(document.screen().scene, document.screen().view).quads(), 4);
}

TEST_F(SheetTest, AnAnimationIsNamedByAnyEndingThatOnlyItHas) {
    Document document;
    document.animations = {{"art/hero/walk", {{}, false}}, {"art/orc/walk", {}}, {"art/orc/sidewalk", {}}};
    SourceFiles sources;
    const DocumentReader reading{document, sources};
    const JsonFile file{R"(["hero/walk", "sidewalk", "walk", "wlak"])", "a.json", document.warnings};
    const std::vector<Json> names = file.root().items();
    EXPECT_FALSE(reading.animation_named(names[0]).loop);
    EXPECT_TRUE(reading.animation_named(names[1]).loop);
    EXPECT_THAT(error_of([&] { reading.animation_named(names[2]); }),
                HasSubstr(R"(could be "art/hero/walk" or "art/orc/walk")"));
    EXPECT_THAT(error_of([&] { reading.animation_named(names[3]); }), HasSubstr(R"(there is no animation "wlak")"));
}

TEST_F(SheetTest, ASceneFileFollowsItsSheetsOnDisk) {
    space.write("row.png", Bitmap{{9, 3}, red});
    Document document = open_document(space.write("scene.json", R"({"size": [8, 8], "sheets": [
        {"file": "row.png", "grid": {"cell": 2, "margin": 1, "spacing": [1, 0], "count": 2}, "prefix": "x/", "fps": 5}],
        "screens": [{"nodes": [{"image": "x/row#1"}]}]})"));
    const Image frame = document.images.find("x/row#1");
    EXPECT_EQ(document.animations.at("row/row").frames.at(1), (Animation::Frame{frame, 0.2}));
    EXPECT_EQ(count_of(draw(document.screen().scene, document.screen().view, unbatched), red), 4);
    space.write("row.png", Bitmap{{40, 40}, blue});
    ASSERT_TRUE(document.changed_on_disk());
    document.reload();
    EXPECT_EQ(document.images.find("x/row#1"), frame);
    EXPECT_EQ(count_of(draw(document.screen().scene, document.screen().view, unbatched), blue), 4);
    space.write("row.png", Bitmap{{3, 3}, green});
    EXPECT_THAT(error_of([&] { document.reload(); }), HasSubstr("holds 1 cells of 2x2, not 2"));
    EXPECT_EQ(count_of(document.images.bitmap(frame), blue), 4);
}

}  // namespace
}  // namespace test
