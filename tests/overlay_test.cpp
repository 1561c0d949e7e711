#include <imgui.h>
#include <imgui_internal.h>

#include <chrono>
#include <thread>

#include "support/hud_user.hpp"
#include "support/pictures.hpp"
#include "support/workspace.hpp"

namespace test {
namespace {

using testing::ElementsAre;
using testing::Not;

/// An application with no more than the one call.
class Embedded : public HudTest {
protected:
    Embedded() {
        renderer.settings() = {.strategy = "none", .batching = Batching::adjacent};
        watch(overlay, [&] { drawn = overlay.render(scene, view).draw_calls; });
    }

    Image add_image(const std::string& name, Color color, Tags tags = {}) {
        return images.add({{24, 24}, color}, {.name = name, .tags = std::move(tags)});
    }
    /// In a line, apart, with the two images taking turns.
    void alternate(Image a, Image b, int count) {
        for (int i = 0; i < count; ++i) {
            scene.add_sprite(scene.root(), i % 2 == 0 ? a : b, {.position = {30 * (scene.size() - 1), 0}});
        }
    }
    void open(const std::string& panel) {
        overlay.options().panel = panel;
        frames();
    }

    Scene scene{images};
    View view{.size = {256, 256}};
    Overlay overlay{renderer, counting_loader};
    std::size_t drawn = 0;
};

TEST_F(Embedded, NamesAppearAsTyped) {
    const std::string name = "<b>a&\"%s##%n";
    const Image image = add_image(name, red, {{"%s##x", name}});
    scene.add_sprite(scene.root(), image, {.id = "%d##node"});
    frames();
    EXPECT_THAT(text, HasSubstr("by%s##x"));
    open("inspector");
    EXPECT_THAT(text, AllOf(HasSubstr(name), HasSubstr("%d##node")));
    click_at({10, 10});
    open("pages");
    EXPECT_THAT(text, HasSubstr("\n" + name));
    overlay.warn(name + " is broken");
    frame();
    EXPECT_THAT(text, HasSubstr(name + " is broken"));
}

TEST_F(Embedded, ChineseNamesGetGlyphsWhereTheSystemHasThem) {
    if (Workspace{}.run("fc-list :charset=91d1").out.empty()) {
        GTEST_SKIP() << "this system has no Chinese font";
    }
    bool has_glyph = false;
    overlay.options().controls = [&] { has_glyph = ImGui::GetFont()->FindGlyphNoFallback(u'金') != nullptr; };
    scene.add_sprite(scene.root(), add_image("金币", red));
    frames();
    EXPECT_FALSE(has_glyph) << "no name has needed it yet";
    open("inspector");
    EXPECT_TRUE(has_glyph);
}

TEST_F(Embedded, ClosedItAddsNothingToTheFrame) {
    alternate(add_image("a", red), add_image("b", blue), 6);
    overlay.options().open = false;
    const std::size_t before = gl_calls().draws;
    frame();
    EXPECT_EQ(gl_calls().draws - before, 6);
    EXPECT_EQ(drawn, 6);
    EXPECT_EQ(ImGui::GetDrawData()->TotalVtxCount, 0);
    EXPECT_FALSE(renderer.atlases(images).prepare({.strategy = "single"})) << "no other pages were made";
}

TEST_F(Embedded, TheApplicationsStyleIsLeftAsItWas) {
    ImGui::StyleColorsLight();
    ImGui::GetStyle().WindowRounding = 3;
    const ImU32 window = ImGui::GetColorU32(ImGuiCol_WindowBg);
    frames();
    EXPECT_EQ(ImGui::GetStyle().WindowRounding, 3);
    EXPECT_EQ(ImGui::GetColorU32(ImGuiCol_WindowBg), window);
    EXPECT_EQ(ImGui::GetIO().Fonts->Fonts.Size, 1);
}

TEST_F(Embedded, CellsAreOfAFrameAtMostASecondOld) {
    using Clock = std::chrono::steady_clock;
    const Image a = add_image("a", red);
    const Image b = add_image("b", blue);
    alternate(a, b, 4);
    open("matrix");
    EXPECT_THAT(numbers_after("single"), ElementsAre(4, 1, 1, 1));

    overlay.options().wait = false;
    for (int i = 0; i < 3; ++i) {
        frame();
        std::this_thread::sleep_for(std::chrono::milliseconds{20});
    }
    alternate(a, b, 2);
    for (const auto edited = Clock::now(); Clock::now() - edited < std::chrono::seconds{1};) {
        frame();
        std::this_thread::sleep_for(std::chrono::milliseconds{20});
    }
    frame();
    EXPECT_THAT(numbers_after("single"), ElementsAre(6, 1, 1, 1));
    EXPECT_THAT(numbers_after("none"), ElementsAre(6, 6, 2, 2));
}

TEST_F(Embedded, ASwitchTakesEffectOnceItsPagesAreMade) {
    alternate(add_image("a", red), add_image("b", blue), 6);
    overlay.options() = {.open = false};
    overlay.next_settings().strategy = "single";
    frame();
    EXPECT_EQ(drawn, 6) << "the frame did not wait";
    renderer.atlases(images).settle();
    frame();
    EXPECT_EQ(drawn, 1);
}

TEST_F(Embedded, SettingsThatCannotBeMetAreReportedAndDropped) {
    overlay.next_settings().strategy = "byNothing";
    frames();
    EXPECT_THAT(text, HasSubstr("no strategy \"byNothing\""));
    EXPECT_EQ(renderer.settings().strategy, "none");
}

TEST_F(Embedded, ItTeachesAutoFromRunningFrames) {
    // A page holds four of the sixteen, and the two that are shown are far apart in every order.
    std::vector<Image> all;
    all.reserve(16);
    for (std::uint8_t i = 0; i < 16; ++i) {
        all.push_back(add_image(std::string(1, 'a' + i), {i, 0, 0}));
    }
    alternate(all.front(), all.back(), 8);
    renderer.settings() = {.batching = Batching::adjacent, .atlas = {.page_size = 56}};
    frames();
    EXPECT_EQ(drawn, 1);
}

TEST_F(Embedded, ItLeavesAutoAloneOnceTheApplicationHasTaughtIt) {
    alternate(add_image("a", red), add_image("b", blue), 2);
    Atlases& atlases = renderer.atlases(scene.images());
    atlases.learn("title", Recording{Scene{scene.images()}, View{}});
    frames();
    EXPECT_THAT(atlases.learned(), testing::ElementsAre("title"));
}

TEST_F(Embedded, PauseHoldsTheFrameThoughTheApplicationGoesOn) {
    const Image a = add_image("a", red);
    const Image b = add_image("b", blue);
    alternate(a, b, 4);
    frames();
    press({"Pause"});
    const Bitmap held = renderer.read_pixels(view.size);
    alternate(a, b, 2);
    view.camera.center = {120, 120};
    frames();
    EXPECT_EQ(drawn, 4);
    EXPECT_EQ(renderer.read_pixels(view.size), held);
    overlay.retake();
    frame();
    EXPECT_EQ(drawn, 6);
}

TEST_F(Embedded, ARecordingIsShownLikeAScene) {
    alternate(add_image("a", red), add_image("b", blue), 6);
    const Recording recording{scene, view};
    watch(overlay, [&] { drawn = overlay.render(recording).draw_calls; });
    for (const std::string& panel : Overlay::panels()) {
        open(panel);
        EXPECT_EQ(drawn, 6) << panel;
    }
    open("matrix");
    EXPECT_THAT(numbers_after("none"), ElementsAre(6, 6, 2, 2));
}

TEST_F(Embedded, ACanvasIsShownLikeAScene) {
    const Image a = add_image("a", red);
    const Image b = add_image("b", blue);
    Canvas canvas{images};
    watch(overlay, [&] {
        canvas.draw(a, {0, 0});
        canvas.draw(b, {30, 0});
        canvas.draw(a, {60, 0});
        drawn = overlay.render(canvas, view).draw_calls;
    });
    open("matrix");
    EXPECT_THAT(numbers_after("none"), ElementsAre(3, 3, 2, 2));
    overlay.options().open = false;
    frames();
    EXPECT_EQ(drawn, 3);
}

TEST_F(Embedded, CellsLeaveOutTheDrawsThatRefreshACache) {
    const Node group = scene.add_group(scene.root(), {.cache = true});
    const Node mover = scene.add_sprite(group, add_image("a", red));
    scene.add_sprite(group, add_image("b", blue), {.position = {30, 0}});
    renderer.settings().batching = Batching::full;
    open("matrix");
    scene.set_position(mover, {1, 0});
    frame();
    EXPECT_EQ(scene_draws, 3);
    EXPECT_THAT(numbers_after("none"), ElementsAre(2, 2, 2, 1));
}

TEST_F(Embedded, TheInspectorBuildsThePictureUpAndFindsAClickedSprite) {
    alternate(add_image("ruby", red), add_image("sapphire", blue), 4);
    open("inspector");
    EXPECT_EQ(scene_draws, 4);
    press({"previous"});
    EXPECT_EQ(scene_draws, 3);
    EXPECT_EQ(count_of(renderer.read_pixels(view.size), blue), 24 * 24);
    click_at({40, 10});
    frame();
    EXPECT_THAT(text, AllOf(HasSubstr("sapphire"), HasSubstr("In draw 2"), HasSubstr("24 × 24 at")));
    EXPECT_EQ(scene_draws, 2);
}

TEST_F(Embedded, AnotherClickFindsTheSpriteBeneath) {
    scene.add_sprite(scene.root(), add_image("a", red), {.id = "floor"});
    scene.add_sprite(scene.root(), add_image("b", green), {.position = {100, 0}});
    scene.add_sprite(scene.root(), add_image("c", blue), {.id = "glow"});
    open("inspector");
    for (const char* expected : {"In draw 3", "In draw 1", "In draw 3"}) {
        click_at({10, 10});
        EXPECT_THAT(text, HasSubstr(expected));
    }
}

TEST_F(Embedded, TheTopAdviceSavesWhatItSays) {
    alternate(add_image("a", red), add_image("b", blue), 8);
    open("advice");
    EXPECT_THAT(text, HasSubstr("7 fewer: from 8 to 1 draw call"));
    press({"advice", "Apply##0"});
    frame();
    EXPECT_EQ(scene_draws, 1);
    EXPECT_THAT(text, HasSubstr("Lower bound reached"));
}

TEST_F(Embedded, VerifyPassesAFrameAndNoticesOneThatDiffers) {
    Random random{4};
    scene.add_sprite(scene.root(), images.add(random_bitmap(random, {200, 200})), {.scale = {0.3F, 0.3F}});
    renderer.settings().strategy = "single";
    open("compare");
    press({"Verify"});
    EXPECT_THAT(text, AllOf(HasSubstr("with mode off"), Not(HasSubstr("The pictures differ"))));
    // Mipmaps are one of the few things that change the picture.
    renderer.settings().atlas.mipmaps = 2;
    press({"Verify"});
    EXPECT_THAT(text, HasSubstr("The pictures differ"));
}

TEST_F(Embedded, EveryPanelTakesAnEmptyFrameAndImagesThatGo) {
    for (const std::string& panel : Overlay::panels()) {
        open(panel);
        EXPECT_EQ(drawn, 0) << panel;
        const Image image = add_image("brief", red);
        const Node node = scene.add_sprite(scene.root(), image);
        overlay.retake();
        click_at({10, 10});
        EXPECT_EQ(drawn, 1) << panel;
        images.remove(image);
        scene.remove(node);
        frame();
        EXPECT_EQ(drawn, 0) << panel;
    }
}

}  // namespace
}  // namespace test
