// The examples of release 0.1's manual run unchanged, and do what it said.
#include <GLFW/glfw3.h>
#include <SDL.h>
#include <imgui.h>
#include <imgui_impl_opengl3.h>

#include <batchwork/overlay.hpp>
#include <cstdio>
#include <future>

#include "old_manual/hosts.hpp"
#include "old_manual/named_files.hpp"
#include "support/pictures.hpp"

namespace test {
namespace {

int water_draws = 0;

void draw_water(const glm::mat3& /*to_clip*/, const glm::vec4& /*color*/) {
    ++water_draws;
}

double height_at(glm::ivec2 cell) {
    return cell.x;
}

/// The examples, and what they take for granted: a scene with one red sprite, `node`, from 20, 20 to 52, 52.
class OldManual : public testing::Test {
protected:
    explicit OldManual(Host given = headless_host()) : host{std::move(given)} {
        other_scene.add(other_scene.root(), Rectangle{{900, 900}}, {.position = {-400, -400}, .color = green});
    }

    void TearDown() override { EXPECT_EQ(reinterpret_cast<GLenum (*)()>(loader("glGetError"))(), GL_NO_ERROR); }

    Color shown_at(int x, int y) { return renderer.snapshot(scene, view).at(x, y); }
    Color drawn_at(int x, int y) { return renderer.read_pixels(view.size).at(x, y); }

// Examples declare names that they do not use, and the names below again. One captures those with [=].
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated"
#pragma GCC diagnostic ignored "-Wshadow"
#pragma GCC diagnostic ignored "-Wunused-variable"
#pragma GCC diagnostic ignored "-Wunused-but-set-variable"
#include "released-0.1/manual_examples.inc"
#pragma GCC diagnostic pop

    NamedFiles files;
    Host host;
    GlLoader loader = host.loader;
    Renderer renderer{loader};
    Images images;
    Image image = images.add({{32, 32}, red}, {"image", {{"kind", "a"}}});
    Image other_image = images.add({{32, 32}, {184, 0, 255}}, {"other", {{"kind", "b"}}});
    Image hero = images.add({{8, 8}, magenta}, {"hero"});
    Font font = load_font(images, "assets/fonts/pixel.fnt");
    Scene scene{images};
    Scene other_scene{images};
    Node node = scene.add_sprite(scene.root(), image, {.position = {20, 20}});
    View view{.size = {256, 256}, .background = black};
    Document document = open_document("art/grass.png");
    Sheet sheet = load_sheet(images, "art/pond.json");
    TileSet tiles{images};
    Tile grass = tiles.add(image);
    Tile water = tiles.add(other_image);
    glm::vec2 mouse{5, 5};
    glm::vec2 feet{5, 5};
};

struct OldManualInGlfw : OldManual {
    OldManualInGlfw() : OldManual{glfw_host()} {}
};

struct OldManualInSdl : OldManual {
    OldManualInSdl() : OldManual{sdl_host()} {}
};

TEST_F(OldManual, AppliesAdvice) {
    scene.add_sprite(scene.root(), other_image, {.position = {100, 20}});
    renderer.settings() = {.strategy = "none", .batching = Batching::adjacent};
    ASSERT_EQ(renderer.render(scene, view).draw_calls, 2);
    advice_1();
    EXPECT_EQ(renderer.render(scene, view).draw_calls, 1);
}

TEST_F(OldManual, TeachesAScreen) {
    atlases_1();
    EXPECT_THAT(renderer.atlases(images).learned(), testing::ElementsAre("shop"));
}

TEST_F(OldManual, ReloadsADocument) {
    const Image shown = document.images.all().at(0);
    files.write("art/grass.png", Bitmap{{200, 90}, blue});
    atlases_2();
    EXPECT_EQ(document.images.size(shown).x, 200);
}

TEST_F(OldManual, ChangesSettings) {
    batching_1();
    EXPECT_EQ(renderer.settings().batching.mode(), Batching::reorder);
    EXPECT_EQ(shown_at(30, 30), red);
}

TEST_F(OldManualInSdl, MakesARenderer) {
    EXPECT_NO_THROW({ building_1(); });
}

TEST_F(OldManual, CapturesAFrame) {
    capture_1();
    Document captured = open_document("capture/scene.json");
    EXPECT_EQ(renderer.snapshot(captured.screen().scene, captured.screen().view).at(30, 30), red);
}

TEST_F(OldManualInGlfw, DrawsThroughTheHud) {
    view.background = blue;
    demo_1();
    EXPECT_EQ(drawn_at(0, 255), blue);
}

TEST_F(OldManual, AddsEveryFigure) {
    drawing_1();
    EXPECT_EQ(scene.size(), 11);
    EXPECT_EQ(shown_at(250, 70), red);
}

TEST_F(OldManual, Clips) {
    drawing_2();
    scene.add(scene.children(scene.root()).back(), Rectangle{{200, 200}});
    EXPECT_EQ(shown_at(100, 159), white);
    EXPECT_EQ(shown_at(100, 160), black);
}

TEST_F(OldManual, DrawsAViewWithAnInset) {
    scene.set_position(node, {500, 90});
    drawing_3();
    EXPECT_GE(renderer.stats().quads, 2);
}

TEST_F(OldManual, DrawsIntoATarget) {
    drawing_4();
    EXPECT_EQ(drawn_at(128, 72), green);
}

TEST_F(OldManual, PlaysAnAnimation) {
    drawing_5();
    scene.advance(0.05);
    EXPECT_EQ(scene.image(node), other_image);
}

TEST_F(OldManual, DrawsACanvas) {
    drawing_6();
    EXPECT_EQ(drawn_at(104, 76), red);
}

TEST_F(OldManual, LoadsSheets) {
    files_1();
    EXPECT_EQ(shown_at(5, 5), red);
    EXPECT_TRUE(images.find("coin#2"));
}

TEST_F(OldManual, MeasuresText) {
    EXPECT_NO_THROW({ files_2(); });
}

TEST_F(OldManual, DrawsAFirstFrame) {
    testing::internal::CaptureStdout();
    getting_started_1();
    EXPECT_EQ(testing::internal::GetCapturedStdout(), "1 draw calls\n");
}

TEST_F(OldManual, FollowsANode) {
    getting_started_2();
    EXPECT_EQ(drawn_at(129, 129), red);
    EXPECT_EQ(drawn_at(126, 126), black);
}

TEST_F(OldManual, RemovesWhatWasClicked) {
    view.size = {1280, 720};
    scene.set_position(node, {630, 350});
    getting_started_3();
    EXPECT_FALSE(scene.contains(node));
}

TEST_F(OldManual, DrawsADocument) {
    getting_started_4();
    EXPECT_GT(renderer.stats().quads, 20);
}

TEST_F(OldManual, ShadesWithAMaterial) {
    materials_1();
    EXPECT_EQ(shown_at(30, 30), (Color{255, 80, 0}));
}

TEST_F(OldManual, CallsBack) {
    materials_2();
    water_draws = 0;
    renderer.render(scene, view);
    EXPECT_EQ(water_draws, 1);
}

TEST_F(OldManual, MakesGroupsStatic) {
    retained_1();
    EXPECT_EQ(shown_at(70, 5), red);
    EXPECT_TRUE(scene.options(node).is_static);
}

TEST_F(OldManual, AddsInstances) {
    retained_2();
    EXPECT_EQ(Recording(scene, view).quads(), 100'001);
}

TEST_F(OldManual, CachesAGroup) {
    retained_3();
    EXPECT_EQ(shown_at(30, 30), red);
    EXPECT_TRUE(scene.options(node).cache);
}

TEST_F(OldManual, AddsAPostEffect) {
    retained_4();
    EXPECT_EQ(shown_at(30, 30), (Color{255, 255, 0}));
}

TEST_F(OldManual, LoadsAndEditsAMap) {
    tiled_1();
    EXPECT_EQ(shown_at(104, 44), magenta);
    EXPECT_EQ(shown_at(4 * 16 + 8, 7 * 16 + 8), blue);
}

TEST_F(OldManual, AddsATileLayer) {
    tiles_1();
    view.camera.center = {3 * 16 + 8, -2 * 16 + 8};
    EXPECT_EQ(shown_at(128, 128), green);
}

TEST_F(OldManual, MakesAnEndlessLayer) {
    EXPECT_NO_THROW({ tiles_2(); });
}

}  // namespace
}  // namespace test
