#include <glm/trigonometric.hpp>

#include <fmt/format.h>

#include "base/text.hpp"
#include "support/painter.hpp"
#include "support/pictures.hpp"
#include "support/workspace.hpp"

namespace test {
namespace {

using testing::ElementsAre;

class DocumentTest : public testing::Test {
protected:
    Document open(const std::string& text) const { return open_document(space.write("input.json", text)); }
    std::string error_in(const std::string& text) const {
        return error_of([&] { open(text); });
    }
    static std::string with_node(const std::string& node) {
        return R"({"images": [{"id": "block", "size": [2, 2]}], "screens": [{"nodes": [)" + node + "]}]}";
    }
    static std::vector<std::string> shown(const Screen& screen) {
        const Recording frame{screen.scene, screen.view};
        std::vector<std::string> names(frame.quads());
        for (std::size_t quad = 0; quad < names.size(); ++quad) {
            names[quad] = screen.scene.images().options(frame.image(quad)).name;
        }
        return names;
    }

    Workspace space;
};

TEST_F(DocumentTest, ASceneFileNeedsOnlyItsScreens) {
    Document document = open(R"({"screens": [{"id": "empty"}]})");
    EXPECT_EQ(document.screen().view.size, glm::ivec2(1280, 720));
    EXPECT_EQ(document.screen().view.center(), glm::dvec2(640, 360));
    EXPECT_EQ(document.screen().view.background, transparent);
    EXPECT_EQ(document.atlas, AtlasOptions{});
}

TEST_F(DocumentTest, EveryKeyOfASceneFileIsRead) {
    space.write("art/coin.png", Bitmap{{3, 5}, red});
    Document document = open(R"({"version": 1, "size": [64, 32], "background": "#102030", "filter": "nearest",
        "atlas": {"pageSize": 128, "gutter": 4},
        "images": [{"id": "coin", "file": "art/coin.png", "tags": {"kind": "icon", "level": 3}}],
        "screens": [{"id": "first"}, {"id": "shop", "weight": 4, "camera": {"center": [1, 2], "zoom": 3}, "nodes": [{"children": [
            {"id": "it", "image": "coin", "position": [4, 5], "rotation": 90, "scale": [2, -1], "anchor": [0.5, 1],
             "color": "#FF000080", "blend": "add", "z": -1.5, "layer": 2, "visible": false}]}]}]})");
    const Screen& shop = document.screen("shop");
    EXPECT_TRUE(document.warnings.empty());
    EXPECT_EQ(document.atlas, (AtlasOptions{.page_size = 128, .gutter = 4}));
    EXPECT_EQ(std::tuple(shop.view.size, shop.view.center(), shop.view.camera.zoom, shop.weight),
              std::tuple(glm::ivec2(64, 32), glm::dvec2(1, 2), 3.0, 4.0));
    EXPECT_EQ(shop.view.background, (Color{16, 32, 48}));
    const Node node = shop.scene.find("it");
    const NodeOptions it = shop.scene.options(node);
    EXPECT_EQ(std::tuple(it.position, it.scale, it.anchor),
              std::tuple(glm::vec2(4, 5), glm::vec2(2, -1), glm::vec2(0.5, 1)));
    EXPECT_FLOAT_EQ(it.rotation, glm::radians(90.0F));
    EXPECT_EQ(std::tuple(it.color, it.blend, it.z, *it.layer, it.visible),
              std::tuple(Color{255, 0, 0, 128}, Blend::add, -1.5F, 2, false));
    EXPECT_EQ(document.images.options(shop.scene.image(node)),
              (ImageOptions{"coin", {{"kind", "icon"}, {"level", "3"}}, Filter::nearest}));
}

TEST_F(DocumentTest, AFileAsSavedOnWindowsReadsLikeACleanOne) {
    space.write("Мой Art/金币 1.png", Bitmap{{3, 5}, red});
    const std::u16string text =
        u"{\r\n\"images\": [{\"id\": \"c\", \"file\": \"мой art\\\\金币 1.PNG\"},],\r\n"
        u"\"screens\": [{\"nodes\": [{\"image\": \"c\", \"blend\": \"Normal\"}]}]}\r\n";
    const std::string utf16{reinterpret_cast<const char*>(text.data()), 2 * text.size()};
    const std::string utf8 = utf8_of(std::filesystem::path{text});
    for (const std::string& bytes : {utf8, "\xef\xbb\xbf" + utf8, "\xff\xfe" + utf16, utf16}) {
        Document document = open(bytes);
        EXPECT_EQ(count_of(paint(document.screen().scene, {.size = {8, 8}}).picture, red), 15);
    }
}

TEST_F(DocumentTest, ANameThatFitsTwoFilesInOtherLetterCasesIsRefused) {
    space.write("Coin.png", Bitmap{{1, 1}, red});
    space.write("COIN.png", Bitmap{{1, 1}, blue});
    EXPECT_THAT(error_in(R"({"images": [{"file": "coin.png"}], "screens": [{}]})"),
                AllOf(HasSubstr("Coin.png"), HasSubstr("COIN.png")));
}

TEST_F(DocumentTest, AnUnknownKeyGetsOneWarningWithTheNearestKnownOne) {
    const Document document = open(with_node(R"({"postion": [1, 2]}, {"postion": [3, 4]})"));
    EXPECT_THAT(
        document.warnings,
        ElementsAre(HasSubstr(R"(input.json: screens[0].nodes[0]: unknown key "postion"; did you mean "position"?)")));
}

TEST_F(DocumentTest, BadInputNamesTheFileThePlaceAndTheCause) {
    space.write("cut.png", encode_png({{32, 32}, red}).substr(0, 60));
    space.write("photo.png", "\xff\xd8\xff JFIF");
    const std::vector<std::pair<std::string, std::string>> cases{
        {"", "input.json: line 1: not valid JSON"},
        {"{\n\"screens\": [\n{", "line 3: not valid JSON"},
        {"{\"screens\": [{\"id\": \"caf\xe9 \"}]}", "Save the file as UTF-8"},
        {"[1]", "neither a scene file"},
        {R"({"Screens": []})", R"(must be spelled "screens")"},
        {R"({"screens": []})", "has no screens"},
        {R"({"version": 3, "screens": [{}]})", "version: is 3, but this release reads versions up to 2"},
        {R"({"size": [0, 5], "screens": [{}]})", "size[0]: is 0, but must be a whole number from 1 to 16384"},
        {R"({"screens": [{"id": "a"}, {"id": "a"}]})", R"(screens[1]: there are two screens named "a")"},
        {R"({"screens": [{"camera": {"zoom": -1}}]})", "screens[0].camera.zoom: is -1"},
        {R"({"images": [{"file": "gone.png"}], "screens": [{}]})", R"(images[0].file: cannot find "gone.png")"},
        {R"({"images": [{"file": "cut.png"}], "screens": [{}]})", "cut.png: the PNG is damaged or cut off"},
        {R"({"images": [{"file": "photo.png"}], "screens": [{}]})", "photo.png: the JPEG is damaged"},
        {with_node(R"({"image": "blok"})"), R"(nodes[0].image: there is no image "blok"; did you mean "block"?)"},
        {with_node(R"({"color": "red"})"), R"(color: is "red", but must be a colour)"},
        {with_node(R"({"blend": "over"})"), "must be one of normal, add, multiply, screen"},
        {with_node(R"({"position": [1]})"), "position: is a list of 1, but must be a list of 2 numbers"},
        {with_node(R"({"z": 1, "z": 2})"), R"(has "z" twice)"},
        {with_node(R"({"z": 1e99})"), "a number below 1e38"},
        {R"({"icons": [{"id": "a", "w": 1}], "frames": []})", R"(icons[0]: needs "h")"},
        {R"({"icons": [], "frames": [{"id": "f", "sprites": ["x*"]}]})", R"(no image matches "x*")"},
        {R"({"icons": [], "frames": [], "strategies": [{"id": "s", "key": "kind"}]})", R"(no icon has the tag "kind")"},
    };
    for (const auto& [text, message] : cases) {
        EXPECT_THAT(error_in(text), HasSubstr(message)) << text;
    }
}

TEST_F(DocumentTest, InputPastTheLimitsIsRefused) {
    std::string nested;
    for (int i = 0; i < 1000; ++i) {
        nested.insert(0, R"({"children": [)").append("]}");
    }
    EXPECT_THAT(error_in(with_node(nested)), HasSubstr("nested over 256 deep"));
    EXPECT_THAT(error_in(R"({"screens": )" + std::string(1000000, '[') + std::string(1000000, ']') + "}"),
                HasSubstr("must be an object"));
    std::string huge = encode_png({{1, 1}, red});
    huge.replace(16, 8, "\0\1\x86\xa0\0\1\x86\xa0", 8);
    EXPECT_THAT(error_of([&] { decode_image(huge, "huge.png"); }), HasSubstr("huge.png: is 100000x100000 pixels"));
}

TEST_F(DocumentTest, AFolderIsOneScreenOfAllItsImagesTaggedByFolder) {
    for (const char* name :
         {"art/ui/b.PNG", "art/ui/deep/c.png", "art/a.png", "art/.git/x.png", "art/ui/._b.png", "art/photo.webp"}) {
        space.write(name, Bitmap{{700, 400}, red});
    }
    std::filesystem::create_directory_symlink(space / "art", space / "art/ui/loop");
    Document document = open_document(space / "art/");
    EXPECT_EQ(document.screen().id, "art");
    EXPECT_THAT(shown(document.screen()), ElementsAre("a.png", "ui/b.PNG", "ui/deep/c.png"));
    EXPECT_EQ(count_of(paint(document.screen().scene, document.screen().view).picture, red), 3 * 700 * 400);
    EXPECT_EQ(document.images.options(document.images.find("ui/deep/c.png")).tags.at("folder"), "ui/deep");
    EXPECT_THAT(document.warnings, ElementsAre(HasSubstr("photo.webp")));
    std::filesystem::create_directory(space / "empty");
    EXPECT_THAT(error_of([&] { open_document(space / "empty"); }), HasSubstr("empty: holds no images"));
}

TEST_F(DocumentTest, ALedgerTakesAFolderAndPatterns) {
    for (const char* name : {"art/ui/a.png", "art/ui/b.png", "art/ui/deep/c.png", "art/hero.png"}) {
        space.write(name, Bitmap{{4, 4}, red});
    }
    Document document = open(R"({"folder": "art", "frames": [{"id": "menu", "sprites": ["hero.png", "ui/*.png"]},
        {"id": "all", "sprites": ["UI\\**", "Hero.png"]}]})");
    EXPECT_THAT(shown(document.screen("menu")), ElementsAre("hero.png", "ui/a.png", "ui/b.png"));
    EXPECT_THAT(shown(document.screen("all")), ElementsAre("ui/a.png", "ui/b.png", "ui/deep/c.png", "hero.png"));
}

TEST(Patterns, MatchAsInAShell) {
    for (const auto& [pattern, name] : {std::pair{"*", "a.png"},
                                        {"a/*.png", "a/b.png"},
                                        {"**/b.png", "b.png"},
                                        {"**/b.png", "x/y/b.png"},
                                        {"a**", "a/b/c"},
                                        {"?.png", "金.png"},
                                        {"a?c*", "abc"},
                                        {"*a*a", "aaa"}}) {
        EXPECT_TRUE(matches_pattern(pattern, name)) << pattern << " " << name;
    }
    for (const auto& [pattern, name] : {std::pair{"*", "a/b"},
                                        {"*.png", "a.png2"},
                                        {"**/b.png", "ab.png"},
                                        {"a?b", "a/b"},
                                        {"??", "金"},
                                        {"a", "ab"}}) {
        EXPECT_FALSE(matches_pattern(pattern, name)) << pattern << " " << name;
    }
}

}  // namespace
}  // namespace test
