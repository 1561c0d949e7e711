// Each kind of node and view, through the scene file.

#include "support/gl_test.hpp"
#include "support/pictures.hpp"
#include "support/workspace.hpp"

namespace test {
namespace {

class SceneKeys : public GlTest {
protected:
    Document open(const std::string& top, const std::string& screen) const {
        return open_document(space.write(
            "scene.json",
            R"({"size": [40, 30], "images": [{"id": "red", "size": [6, 6], "color": "#ff0000", "borders": [2, 2, 2, 2], "pivot": [1, 1]},
            {"id": "green", "size": [2, 2], "color": "#00ff00"}, {"id": "window", "size": [5, 5], "screen": "inner"}], )" +
                top + R"("screens": [{)" + screen +
                R"(}, {"id": "inner", "letterbox": [1, 1], "nodes": [{"rect": [1, 1], "color": "#0000ff"}]}]})"));
    }
    std::size_t pixels(const std::string& screen, Color color, const std::string& top = "") {
        Document document = open(top, screen);
        EXPECT_THAT(document.warnings, testing::IsEmpty());
        return count_of(draw(document.screen().scene, document.screen().view), color);
    }
    std::size_t red_pixels(const std::string& node) { return pixels(R"("nodes": [)" + node + "]", red); }

    Workspace space;
};

TEST_F(SceneKeys, EachFigureCoversItsArea) {
    EXPECT_EQ(red_pixels(R"({"rect": [7, 3], "color": "#ff0000"})"), 21);
    EXPECT_EQ(red_pixels(R"({"line": [0, 5, 9, 5], "width": 2, "color": "#ff0000"})"), 18);
    EXPECT_EQ(red_pixels(R"({"circle": 99, "color": "#ff0000", "clip": [0, 0, 4, 2]})"), 8);
    EXPECT_EQ(red_pixels(R"({"polygon": [[0, 0], [4, 0], [4, 4], [0, 4]], "color": "#ff0000"})"), 16);
    EXPECT_EQ(red_pixels(R"({"image": "red", "crop": [1, 1, 2, 3]})"), 6);
    EXPECT_EQ(red_pixels(R"({"image": "red", "nineSlice": [20, 10]})"), 200);
    EXPECT_EQ(red_pixels(R"({"image": "red", "repeat": [13, 7], "offset": [1, 1]})"), 91);
    EXPECT_EQ(red_pixels(R"({"image": "red", "mesh": {"vertices": [[0, 0, 0, 0], [8, 0, 1, 0], [0, 4, 0, 1]]}})"), 16);
    EXPECT_EQ(red_pixels(R"({"image": "red", "instances": [[0, 0], {"position": [10, 0], "scale": 2}]})"), 36 + 144);
    EXPECT_EQ(red_pixels(R"({"image": "red", "anchor": "pivot", "position": [2, 2], "static": true, "cache": true})"),
              4);
    EXPECT_EQ(pixels(R"("nodes": [{"image": "window"}])", blue), 25);
}

TEST_F(SceneKeys, TextMaterialsAndAnimationsComeFromTheFilesLists) {
    const std::string font =
        R"("fonts": [{"id": "f", "file": ")" + utf8_of(source_dir / "assets/fonts/pixel.fnt") + R"("}], )";
    EXPECT_GT(pixels(R"("nodes": [{"text": "Hi", "color": "#ff0000", "align": "right", "width": 30}])", red, font), 10);
    space.write("flat.frag", "uniform vec4 paint; vec4 shade(vec2 uv) { return paint; }");
    const std::string materials =
        R"("shaders": [{"id": "flat", "file": "Flat.frag"}], "materials": [{"id": "m", "shader": "flat", "values": {"paint": "#0000ff"}}], )";
    EXPECT_EQ(
        pixels(
            R"("nodes": [{"image": "red", "material": "m"}, {"image": "green", "position": [9, 9], "material": {"shader": "flat", "values": {"paint": [0, 0, 1, 1]}}}])",
            blue, materials),
        40);
    Document document = open(R"("animations": [{"id": "blink", "frames": ["red", "green"], "fps": 1}], )",
                             R"("nodes": [{"id": "n", "animation": "blink", "speed": 2}])");
    Scene& scene = document.screen().scene;
    scene.advance(0.6);
    EXPECT_EQ(scene.image(scene.find("n")), document.images.find("green"));
}

TEST_F(SceneKeys, AShadersFileIsAnInputAndItsLastGoodVersionOutlivesAReload) {
    const auto file = space.write("flat.frag", "// blue\rvec4 shade(vec2 uv) {\xc2\xa0return vec4(0, 0, 1, 1); }\r");
    Document document = open(R"("shaders": [{"id": "flat", "file": "flat.frag"}], )",
                             R"("nodes": [{"image": "red", "material": {"shader": "flat"}}])");
    EXPECT_THAT(document.files, testing::Contains(file));
    space.write("flat.frag", "vec4 shade(vec2 uv) { return \u201coops\u201d; }");
    last_write_time(file, last_write_time(file) + std::chrono::seconds{1});
    document.reload();
    EXPECT_EQ(count_of(draw(document.screen().scene, document.screen().view), blue), 36);
    EXPECT_THAT(renderer.stats().shader_errors,
                testing::ElementsAre(AllOf(HasSubstr("flat.frag:1"), HasSubstr("ASCII"))));
}

TEST_F(SceneKeys, KeysThatWouldDoNothingGetAWarning) {
    EXPECT_THAT(open("", R"("nodes": [{"blend": "add", "children": [{"image": "red", "opacity": 0.5}]}])").warnings,
                testing::ElementsAre(HasSubstr("not inherited"), HasSubstr("\"color\"")));
    EXPECT_THAT(error_of([&] { open_document(space.write("ledger.json", R"({"folder": ".", "screens": [{}]})")); }),
                HasSubstr("\"frames\""));
}

TEST_F(SceneKeys, AScreenChoosesItsViews) {
    EXPECT_EQ(pixels(R"("letterbox": [12, 12], "wholeScale": true, "nodes": [{"image": "red"}])", red), 144);
    EXPECT_EQ(
        pixels(R"("viewport": [0, 0, 4, 3], "snap": true, "nodes": [{"image": "red", "position": [0.3, 0]}])", red),
        12);
    EXPECT_EQ(
        pixels(R"("camera": {"center": [900, 0], "rotation": 30}, "nodes": [{"image": "red", "scroll": 0}])", red), 36);
    EXPECT_EQ(pixels(R"("insets": [{"viewport": [20, 20, 3, 3]}], "nodes": [{"image": "red"}])", red), 45);
}

TEST_F(SceneKeys, MistakesNameTheirPlace) {
    const auto error_in = [&](const std::string& node) {
        return error_of([&] { open("", R"("nodes": [)" + node + "]"); });
    };
    EXPECT_THAT(error_in(R"({"rect": [-1, 2]})"),
                AllOf(HasSubstr("scene.json"), HasSubstr("nodes[0]"), HasSubstr("negative")));
    EXPECT_THAT(error_in(R"({"rect": [1, 2], "circle": 3})"), HasSubstr("two things"));
    EXPECT_THAT(error_in(R"({"image": "red", "crop": [0, 0, 9, 9]})"), HasSubstr("does not lie within"));
    EXPECT_THAT(error_in(R"({"text": "a"})"), HasSubstr("font"));
    EXPECT_THAT(error_in(R"({"material": "none"})"), HasSubstr("no material"));
}

}  // namespace
}  // namespace test
