#include <fmt/format.h>

#include "support/gl_test.hpp"
#include "support/made_fonts.hpp"
#include "support/pictures.hpp"
#include "support/saved_as.hpp"
#include "support/workspace.hpp"

namespace test {
namespace {

using testing::ElementsAre;

/// Shows the text as one sprite for each glyph, and returns the view that holds it with a margin.
View set_as_sprites(Scene& scene, const Font& font, std::string_view text, const TextStyle& style = {}) {
    std::vector<Glyph> glyphs;
    const glm::vec2 size = font.lay_out(text, style, glyphs);
    for (const Glyph& glyph : glyphs) {
        scene.add_sprite(scene.root(), glyph.image, {.position = glyph.position + 8.0F});
    }
    return {.size = size + 16.0F};
}

class FontTest : public GlTest {
protected:
    /// Each glyph is a block of 4x6 that advances by 5: "A" red and "V" blue on a second page, the others white.
    Font blocks(const std::string& more = "") {
        Bitmap first{{16, 8}, white};
        for (int i = 0; i < 24; ++i) {
            first.at(i % 4, i / 4) = red;
        }
        first.at(15, 7) = transparent;
        space.write("first.png", first);
        space.write("second.png", Bitmap{{8, 8}, blue});
        std::string text =
            "info face=\"Blocks\" size=-6\ncommon lineHeight=10 base=8\n"
            "page id=1 file=\"second.png\"\npage id=0 file=\"first.png\"\n"
            "char id=32 x=0 y=0 width=0 height=0 xadvance=3\n"
            "char id=65 x=0 y=0 width=4 height=6 yoffset=2 xadvance=5 letter=\"\"\"\n"
            "char id=86 x=0 y=0 width=4 height=6 yoffset=2 xadvance=5 page=1\n"
            "kerning first=65 second=86 amount=-1\n";
        for (const char32_t code : std::u32string_view{U"a-é金。「😀"}) {
            text += fmt::format("char id={} x=4 y=0 width=4 height=6 yoffset=2 xadvance=5\n", +code);
        }
        return load_font(images, space.write("blocks.fnt", text + more), {.name = "f"});
    }

    /// The one pixel of a font's one glyph.
    Color glyph_color(Color pixel, Color beside, const std::string& header, int channel = 15) {
        Bitmap page{{2, 1}, pixel};
        page.at(1, 0) = beside;
        space.write("dot.png", page);
        const Font font = load_font(
            images,
            space.write(
                "dot.fnt",
                fmt::format("{}\npage id=0 file=dot.png\nchar id=65 x=0 y=0 width=1 height=1 xadvance=1 chnl={}",
                            header, channel)));
        font.lay_out("A", {}, glyphs);
        return images.bitmap(glyphs.at(0).image).at(1, 1);
    }

    std::vector<std::string> glyph_names(const Font& font, std::string_view text) {
        font.lay_out(text, {}, glyphs);
        std::vector<std::string> names(glyphs.size());
        std::ranges::transform(glyphs, names.begin(),
                               [&](const Glyph& glyph) { return images.options(glyph.image).name; });
        return names;
    }

    /// How many glyphs show on each line.
    std::vector<int> wrapped(const Font& font, std::string_view text, float width) {
        std::vector<int> lines(static_cast<std::size_t>(font.lay_out(text, {width}, glyphs).y / 10));
        EXPECT_EQ(font.measure(text, {width}), glm::vec2(width, 10 * lines.size()));
        for (const Glyph& glyph : glyphs) {
            ++lines.at(static_cast<std::size_t>(glyph.position.y / 10));
        }
        return lines;
    }

    Bitmap picture_of(const Font& font, std::string_view text) {
        Scene scene{images};
        return draw(scene, set_as_sprites(scene, font, text));
    }

    Workspace space;
    std::vector<Glyph> glyphs;
};

TEST_F(FontTest, KernedTextOnTwoPagesIsDrawnWhereItWasMeasured) {
    const Font font = blocks();
    EXPECT_EQ(font.measure("AVA"), glm::vec2(14, 10));
    EXPECT_TRUE(images.all().empty());
    Scene scene{images};
    const View view = set_as_sprites(scene, font, "AVA");
    Bitmap expected{view.size, transparent};
    for (const auto& [left, color] : {std::pair{0, red}, {4, blue}, {9, red}}) {
        for (int i = 0; i < 24; ++i) {
            expected.at(8 + left + i % 4, 10 + i / 4) = color;
        }
    }
    for (const Settings& settings : all_settings(scene)) {
        EXPECT_EQ(draw(scene, view, settings).pixels, expected.pixels) << describe(settings);
    }
    EXPECT_EQ(draws(scene, view, {.strategy = "none", .batching = Batching::adjacent}), 3);
    EXPECT_EQ(draws(scene, view, {.strategy = "single", .batching = Batching::adjacent}), 1);
    const LayoutStats pages = Atlases{images}.describe({.strategy = "none"});
    EXPECT_EQ(std::pair(pages.pages, pages.bytes), std::pair(std::size_t{2}, std::size_t{4} * (16 * 8 + 8 * 8)));
}

TEST_F(FontTest, Utf8OfEveryLengthGivesItsGlyphAndAnythingElseTheFallback) {
    const Font font = blocks("char id=-1 x=8 y=0 width=4 height=6 xadvance=5\n");
    EXPECT_THAT(glyph_names(font, "aé金😀"), ElementsAre("f#U+0061", "f#U+00E9", "f#U+91D1", "f#U+1F600"));
    for (const char* bad : {"z", "\xe9\x87", "\x80", "\xc0\xaf", "\xed\xa0\x80", "\xf4\x90\x80\x80", "\xff"}) {
        EXPECT_THAT(glyph_names(font, fmt::format("{0}a{0}", bad)), ElementsAre("f#missing", "f#U+0061", "f#missing"));
    }
    EXPECT_THAT(glyph_names(font, "\ufeffa\u200d\ufe0f"), ElementsAre("f#U+0061"));
    EXPECT_GT(count_of(picture_of(blocks(), "z"), white), 0) << "a font with no fallback of its own draws a box";
}

TEST_F(FontTest, LinesWrapAtSpacesDashesAndBetweenIdeographs) {
    const Font font = blocks();
    EXPECT_THAT(wrapped(font, "aa aa   aaa", 23), ElementsAre(4, 3));
    EXPECT_THAT(wrapped(font, "aa aa", 22), ElementsAre(2, 2));
    EXPECT_THAT(wrapped(font, "aa-aaa", 25), ElementsAre(3, 3));
    EXPECT_THAT(wrapped(font, "a -aaa", 25), ElementsAre(1, 4));
    EXPECT_THAT(wrapped(font, "a a\u00a0aa", 22), ElementsAre(1, 3));
    EXPECT_THAT(wrapped(font, "aaaaaaa", 15), ElementsAre(3, 3, 1));
    EXPECT_THAT(wrapped(font, "aa", 1), ElementsAre(1, 1));
    EXPECT_THAT(wrapped(font, "a\r\n\na\r", 50), ElementsAre(1, 0, 1, 0));
    EXPECT_THAT(wrapped(font, "a 金金金金", 20), ElementsAre(3, 2));
    EXPECT_THAT(wrapped(font, "金金金。金", 15), ElementsAre(2, 3));
    EXPECT_THAT(wrapped(font, "金金「金", 15), ElementsAre(2, 2));
}

TEST_F(FontTest, LinesAlignInTheirBox) {
    const Font font = blocks();
    const auto second_line = [&](const TextStyle& style) {
        font.lay_out("aaa\na", style, glyphs);
        return glyphs.at(3).position - glm::vec2{-1, 1};
    };
    EXPECT_EQ(second_line({}), glm::vec2(0, 10));
    EXPECT_EQ(second_line({.align = Align::center}), glm::vec2(5, 10));
    EXPECT_EQ(second_line({.align = Align::right, .line_spacing = 1.5}), glm::vec2(10, 15));
    EXPECT_EQ(second_line({.width = 40, .align = Align::right}), glm::vec2(35, 10));
    EXPECT_EQ(font.measure("a\ta"), glm::vec2(17, 10));
    EXPECT_EQ(font.measure(""), glm::vec2(0, 10));
    EXPECT_THAT(error_of([&] { font.measure("a", {.width = -1}); }), HasSubstr("width -1"));
}

TEST_F(FontTest, GlyphsLiveAsLongAsTheirFont) {
    Font font = blocks();
    font.lay_out("AAV", {}, glyphs);
    EXPECT_EQ(images.all().size(), 2);
    images.remove(glyphs[0].image);
    EXPECT_THAT(glyph_names(font, "A"), ElementsAre("f#U+0041"));
    font = {};
    EXPECT_TRUE(images.all().empty());
    EXPECT_THAT(error_of([&] { font.measure("a"); }), HasSubstr("font handle is empty"));
}

TEST_F(FontTest, ChannelsAreReadAsTheExporterMeantThem) {
    const std::string plain = "info face=a\ncommon lineHeight=1";
    const std::string outlined = "info face=a outline=1\ncommon lineHeight=1 alphaChnl=2";
    const Color faint{255, 255, 255, 100};
    EXPECT_EQ(glyph_color({10, 20, 30, 100}, transparent, plain), (Color{10, 20, 30, 100}));
    EXPECT_EQ(glyph_color({100, 100, 100}, black, plain), faint);
    EXPECT_EQ(glyph_color({100, 100, 100, 100}, transparent, plain), faint);
    EXPECT_EQ(glyph_color({0, 0, 0, 100}, transparent, plain + " redChnl=3 greenChnl=3 blueChnl=3"), faint);
    EXPECT_EQ(glyph_color({0, 100, 0}, black, plain + " redChnl=3 blueChnl=3 alphaChnl=4"), faint);
    for (const auto& [channel, alpha] : {std::pair{1, 30}, {2, 20}, {4, 10}, {8, 40}}) {
        EXPECT_EQ(glyph_color({10, 20, 30, 40}, black, plain + " packed=1", channel),
                  (Color{.a = std::uint8_t(alpha)}));
    }
    EXPECT_EQ(glyph_color({50, 50, 50}, black, outlined), (Color{0, 0, 0, 100}));
    EXPECT_EQ(glyph_color({255, 255, 255, 200}, transparent, outlined), (Color{145, 145, 145, 255}));
    EXPECT_EQ(glyph_color({0, 255, 140}, black, plain + "\ndistanceField fieldType=msdf distanceRange=4").a, 178);
    EXPECT_EQ(glyph_color({255, 255, 255, 140}, transparent, plain + "\ndistanceField fieldType=sdf distanceRange=4").a,
              178);
}

TEST_F(FontTest, AFontAsSavedOnWindowsReadsLikeACleanOne) {
    space.write("字体 1/Page 金.png", Bitmap{{4, 6}, red});
    for (const char* text :
         {"info face=a charset=\"ANSI\" unicode=0\ncommon lineHeight=6\npage id=0 file=\"字体 1\\page 金.PNG\"\n"
          "char id=128 x=0 y=0 width=4 height=6 xadvance=4\n",
          "<font>\n<common lineHeight=\"6\"/><pages><page file=\"字体 1\\&#112;age 金.PNG\"/></pages>\n"
          "<chars><char id=\"8364\" x=\"0\" y=\"0\" width=\"4\" height=\"6\" xadvance=\"4\"/></chars></font>"}) {
        for (const std::string& bytes : saved_every_way(text)) {
            EXPECT_EQ(count_of(picture_of(load_font(images, space.write("a.txt", bytes)), "€€"), red), 48);
        }
    }
}

TEST_F(FontTest, BadFontsNameTheFileThePlaceAndTheCause) {
    const auto error_after = [&](const std::string& more) { return error_of([&] { blocks(more); }); };
    EXPECT_THAT(error_after("char id=66 x=14 y=0 width=4 height=6 xadvance=5"),
                AllOf(HasSubstr("blocks.fnt: char 66 is 4x6 at 14,0, outside"), HasSubstr("first.png, which is 16x8")));
    EXPECT_THAT(error_after("char id=66 x=0 y=0 width=4 height=6 xadvance=5 page=7"), HasSubstr("is on page 7"));
    EXPECT_THAT(error_after("char id=66 x=0 y=0 wid"), HasSubstr(R"(blocks.fnt: line 16: "char" needs "width")"));
    EXPECT_THAT(error_after("char id=66 x=nan"), HasSubstr(R"(line 16: "x" is "nan")"));
    EXPECT_THAT(error_after("page id=2 file=gone.png"), HasSubstr(R"(blocks.fnt: cannot find the image "gone.png")"));
    EXPECT_THAT(error_after("info charset=RUSSIAN unicode=0"), HasSubstr("export it with Unicode"));
    EXPECT_THAT(blocks("chars count=50").warnings(), ElementsAre(HasSubstr("has 10 of the 50 characters")));
    for (const auto& [bytes, message] : std::vector<std::pair<std::string, std::string>>{
             {"BMF\3\4\x14\1\1\1", "x.fnt: the block at byte 4: needs"},
             {"wOF2....", "WOFF"},
             {"hello", "is not a BMFont"},
             {square_truetype(2), R"(damaged or cut off, in its table "glyf")"}}) {
        EXPECT_THAT(error_of([&, &file = bytes] { load_font(images, space.write("x.fnt", file)); }),
                    HasSubstr(message));
    }
    const std::string whole = square_truetype();
    for (std::size_t length = 0; length < whole.size(); length += 3) {
        EXPECT_THAT(error_of([&] { load_font(images, space.write("x.ttf", whole.substr(0, length))); }),
                    HasSubstr("cut off"));
    }
}

TEST_F(FontTest, TrueTypeIsRasterisedAtTheSizeAskedFor) {
    const Font font = load_font(images, space.write("square.ttf", square_truetype()), {.size = 20});
    EXPECT_EQ(std::tuple(font.line_height(), font.baseline(), font.measure("AB")),
              std::tuple(20.0F, 16.0F, glm::vec2(22, 20)));
    const Bitmap picture = picture_of(font, "AB");
    EXPECT_EQ(count_of(picture, white), 200);
    EXPECT_EQ(picture.at(8, 8 + 15), white);
    EXPECT_EQ(picture.at(8 + 19, 8 + 2), white);

    Scene scene{images};
    const View view = set_as_sprites(scene, font, "AB");
    const Settings loose{.strategy = "none", .batching = Batching::adjacent};
    EXPECT_EQ(draws(scene, view, loose), 1);
    const View wider = set_as_sprites(scene, font, "AB?");
    EXPECT_EQ(draws(scene, wider, loose), 1);
    EXPECT_EQ(count_of(draw(scene, wider, loose), white), 220);
}

TEST_F(FontTest, OurOwnFontsHoldAllOfPrintableAscii) {
    for (const std::string file : {"body.fnt", "pixel.fnt"}) {
        const Font font = load_font(images, source_dir / "assets/fonts" / file);
        for (char code = '!'; code <= '~'; ++code) {
            EXPECT_THAT(glyph_names(font, {&code, 1}), ElementsAre(fmt::format("{}#U+{:04X}", file, int{code})));
        }
    }
}

TEST_F(FontTest, ASceneFileKeepsItsFontsAndReloadsThem) {
    blocks();
    space.write("square.ttf", square_truetype());
    Document document = open_document(space.write("scene.json", R"({"screens": [{}], "fonts": [
        {"id": "a", "file": "blocks.fnt", "filter": "nearest"}, {"id": "b", "file": "square.ttf", "size": 50}]})"));
    EXPECT_EQ(document.fonts.at("b").line_height(), 50);
    document.fonts.at("a").lay_out("V", {}, glyphs);
    EXPECT_EQ(document.images.options(glyphs.at(0).image).filter, Filter::nearest);
    space.write("second.png", Bitmap{{9, 9}, green});
    ASSERT_TRUE(document.changed_on_disk());
    document.reload();
    document.fonts.at("a").lay_out("V", {}, glyphs);
    EXPECT_EQ(count_of(document.images.bitmap(glyphs.at(0).image), green), 24);
    EXPECT_EQ(document.images.all().size(), 1);
}

TEST_F(FontTest, EveryRealFontDrawsTintableLettersAndItsEncodingsAgree) {
    SKIP_WITHOUT_CORPUS();
    std::map<std::string, Bitmap> by_folder;
    int fonts = 0;
    for (const auto& file : std::filesystem::recursive_directory_iterator{corpus() / "fonts"}) {
        if (file.path().extension() != ".fnt" && file.path().extension() != ".xml") {
            continue;
        }
        const std::string folder = utf8_of(file.path().parent_path().filename());
        const Bitmap picture = picture_of(load_font(images, file), "ABCD AVATAR jumps, To é 日本 ☕");
        const auto share = [&](const auto& is) {
            return 1.0 * std::ranges::count_if(picture.pixels, is) / picture.pixels.size();
        };
        EXPECT_GT(share([](Color pixel) { return std::max(pixel.r, pixel.b) > 100; }), 0.01) << file;
        EXPECT_LT(share([](Color pixel) { return pixel.a > 100; }), 0.4) << file;
        const Bitmap& first = by_folder.try_emplace(folder, picture).first->second;
        EXPECT_TRUE(folder == "pixi-edge-cases" || first == picture) << file;
        ++fonts;
    }
    EXPECT_EQ(fonts, 21);
}

}  // namespace
}  // namespace test
