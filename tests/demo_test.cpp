#include <fmt/core.h>
#include <imgui.h>
#include <imgui_internal.h>

#include <set>

#include "app/app.hpp"
#include "scenes/catalogue.hpp"
#include "support/hud_user.hpp"
#include "support/parsed.hpp"
#include "support/pictures.hpp"
#include "support/workspace.hpp"

namespace test {
namespace {

using testing::Not;

class Demo : public HudTest {
protected:
    void start(std::unique_ptr<demo::Show> show, const std::string& strategy = "auto") {
        const Settings settings{.strategy = strategy, .batching = Batching::reorder, .atlas = show->document.atlas};
        app.emplace(counting_loader, std::move(show), settings);
        watch(app->overlay(), [&] {
            app->frame(window);
            window.dropped.clear();
        });
        frames();
    }
    void start_on(const std::filesystem::path& input, const std::string& strategy = "auto") {
        start(std::make_unique<demo::Show>(open_document(input)), strategy);
    }
    /// Presses a button of the export panel, which writes below the working folder.
    void save(const std::string& button) {
        const std::filesystem::path before = std::filesystem::current_path();
        std::filesystem::current_path(folder / ".");
        app->overlay().options().panel = "export";
        frames();
        press({button});
        std::filesystem::current_path(before);
    }
    Bitmap picture() { return app->renderer().read_pixels(window.size); }

    demo::WindowState window{.size = {256, 144}, .elapsed = 0.1};
    std::optional<demo::App> app;
    Workspace folder;
};

TEST_F(Demo, InEveryScenePausedEachCellEqualsTheDrawsMadeAfterClickingIt) {
    for (const demo::CatalogueEntry& entry : demo::catalogue()) {
        start(demo::open_scene(entry.id));
        type(' ');
        type('l');
        const std::vector<Strategy> strategies = app->renderer().atlases(app->show().document.images).strategies();
        std::vector<std::vector<std::size_t>> cells(strategies.size());
        std::ranges::transform(strategies, cells.begin(), [&](const Strategy& it) { return numbers_after(it.id); });
        for (std::size_t row = 0; row < strategies.size(); ++row) {
            ASSERT_EQ(cells[row].size(), batching_modes.size()) << text;
            for (std::size_t column = 0; column < batching_modes.size(); ++column) {
                press({"Draw calls", fmt::format("###{} {}", row, name_of(batching_modes[column]))});
                const Settings& settings = app->renderer().settings();
                ASSERT_EQ(settings.strategy, strategies[row].id);
                ASSERT_EQ(settings.batching, batching_modes[column]);
                EXPECT_EQ(scene_draws, cells[row][column]) << entry.id << ", " << describe(settings);
            }
        }
    }
}

TEST_F(Demo, NoViewIsClippedAtEitherScale) {
    start(demo::open_scene("inn"), "byKind");
    std::vector<std::string> panels = Overlay::panels();
    panels.emplace_back();
    for (const float scale : {1.0F, 2.0F}) {
        window.pixel_ratio = scale;
        ImGui::GetIO().DisplaySize = {1280 * scale, 720 * scale};
        for (const std::string& panel : panels) {
            app->overlay().options().panel = panel;
            click_at({100, 100});
            frame();
            const ImGuiWindow& hud = hud_window();
            EXPECT_FALSE(hud.ScrollbarY) << panel << " at " << scale;
            EXPECT_LE(hud.ContentSize.x, hud.Size.x - 2 * hud.WindowPadding.x + 1) << panel << " at " << scale;
            EXPECT_LE(hud.Pos.x + hud.Size.x, 1280 * scale);
            EXPECT_THAT(text, Not(HasSubstr("..."))) << panel << " at " << scale;
        }
    }
}

TEST_F(Demo, TheTitleHoldsTheScreenTheStrategyAndTheCount) {
    start(demo::open_scene("ledger"));
    type('3');
    EXPECT_EQ(app->title(), "Batchwork - shop - byKind - 3 draw calls");
    type('n');
    type('n');
    EXPECT_EQ(app->title(), "Batchwork - map - byKind - 2 draw calls");
    type('9');
    type('M');
    type('M');
    EXPECT_EQ(app->title(), "Batchwork - map - byKind - 4 draw calls");
}

TEST_F(Demo, AsTheInnMovesTheStrategiesDifferAndAutoIsPlainlyTheBest) {
    start(demo::open_scene("inn"));
    window.elapsed = 0.25;
    std::set<std::vector<std::size_t>> seen;
    for (int moment = 0; moment < 20; ++moment) {
        frame();
        const std::vector counts{numbers_after("1 none").at(0), numbers_after("2 single").at(0),
                                 numbers_after("3 byKind").at(0), numbers_after("4 byTheme").at(0)};
        EXPECT_LT(2 * scene_draws, std::ranges::min(counts));
        EXPECT_EQ(std::set(counts.begin(), counts.end()).size(), counts.size()) << text;
        seen.insert(counts);
    }
    EXPECT_GT(seen.size(), 1) << "the counts are live";
}

TEST_F(Demo, TheWheelZoomsAboutThePointerAndDraggingPans) {
    const View own;
    demo::Viewpoint viewpoint;
    const auto shown = [&] { return viewpoint.apply(own, {1600, 1600}, 2); };
    EXPECT_EQ(shown().to_pixel({0, 360}), glm::dvec2(0, 800)) << "the screen is fitted to the window";
    const glm::dvec2 under = shown().to_world({300, 500});
    viewpoint.zoom(shown(), {300, 500}, 3);
    EXPECT_DOUBLE_EQ(shown().scale(), 3.75);
    viewpoint.drag(shown(), {40, -10});
    EXPECT_NEAR(shown().to_pixel(under).x, 340, 1e-6);
    EXPECT_NEAR(shown().to_pixel(under).y, 490, 1e-6);
}

TEST_F(Demo, ASavedImageShowsAndAHalfWrittenOneLeavesTheOld) {
    folder.write("art/big.png", Bitmap{{300, 300}, blue});
    folder.write("art/small.png", Bitmap{{60, 60}, red});
    start_on(folder / "art", "single");
    const Bitmap before = picture();
    ASSERT_GT(count_of(before, red), 0);

    Random random{1};
    folder.write("art/small.png", encode_png(random_bitmap(random, {60, 60})).substr(0, 900));
    frames();
    EXPECT_THAT(text, AllOf(HasSubstr("small.png"), HasSubstr("still showing")));
    EXPECT_EQ(picture(), before);

    folder.write("art/small.png", Bitmap{{60, 60}, green});
    frame();
    EXPECT_EQ(count_of(picture(), green), count_of(before, red));
    EXPECT_GE(app->renderer().stats().texture_bytes, 60 * 60 * 4);
    EXPECT_LE(app->renderer().stats().texture_bytes, 64 * 64 * 4);
    frame();
    EXPECT_THAT(text, AllOf(HasSubstr("Reloaded"), Not(HasSubstr("still showing"))));
}

TEST_F(Demo, ASavedSceneMayDropTheStrategyAndTheScreenInUse) {
    folder.write("a.json", R"({"images": [{"id": "x", "size": [9, 9], "color": "#ff0000", "tags": {"kind": "k"}}],
                               "screens": [{"id": "one"}, {"id": "two", "nodes": [{"image": "x"}]}]})");
    start_on(folder / "a.json", "byKind");
    type('n');
    type(' ');
    EXPECT_EQ(app->title(), "Batchwork - two - byKind - 1 draw call");
    folder.write("a.json", R"({"screens": [{"id": "only"}]})");
    frames();
    EXPECT_EQ(app->title(), "Batchwork - only - auto - 0 draw calls");
}

TEST_F(Demo, ADroppedFolderOpensAndABadFileLeavesWhatWasShowing) {
    start(demo::open_scene("ledger"), "byKind");
    window.dropped = folder.write("notes.json", "{ nonsense");
    frames();
    EXPECT_THAT(text, HasSubstr("notes.json"));
    EXPECT_EQ(app->title(), "Batchwork - shop - byKind - 3 draw calls");

    folder.write("美术/a.png", Bitmap{{8, 8}, red});
    window.dropped = folder / "美术";
    frames();
    EXPECT_EQ(app->title(), "Batchwork - 美术 - auto - 1 draw call");
    EXPECT_THAT(text, Not(HasSubstr("notes.json")));
    type('G');
    type('g');
    EXPECT_THAT(app->title(), HasSubstr("美术")) << "it stays in the list of scenes";
}

TEST_F(Demo, ASceneThatCannotBeDrawnIsReportedUntilItIsMended) {
    start(demo::open_scene("ledger"));
    Scene& scene = app->show().screen().scene;
    const Material broken{Shader{"vec4 shade(vec2 uv) { return nonsense; }", "glow.frag"}};
    const Node node = scene.add_sprite(scene.root(), scene.images().all().front(), {.material = broken});
    frames();
    EXPECT_THAT(text, HasSubstr("glow.frag"));
    scene.remove(node);
    frames();
    EXPECT_THAT(text, Not(HasSubstr("glow.frag")));
    EXPECT_EQ(app->title(), "Batchwork - shop - auto - 1 draw call");
}

TEST_F(Demo, TheExportIsWhatPackWrites) {
    start_on(ledger_path, "byKind");
    save("Export the atlas");
    EXPECT_THAT(text, HasSubstr("Wrote 16 images on 6 pages"));
    const Outcome same = folder.run(fmt::format(
        "batchwork pack '{}' --strategy byKind -o packed && diff -r packed batchwork-atlas", utf8_of(ledger_path)));
    EXPECT_EQ(same.status, 0) << same.out << same.err;
}

TEST_F(Demo, ACapturedFrameRendersToTheSamePictureAndCount) {
    start(demo::open_scene("inn"));
    type(' ');
    save("Capture the frame");
    save("Capture the frame");
    EXPECT_THAT(text, HasSubstr("batchwork-capture-2/scene.json")) << "the first is kept";
    const std::size_t options = text.find("--strategy");
    ASSERT_NE(options, std::string::npos) << text;
    const Outcome rendered = folder.run("batchwork render batchwork-capture/scene.json -o a.png --stats a.json " +
                                        text.substr(options, text.find('\n', options) - options));
    ASSERT_EQ(rendered.status, 0) << rendered.err;
    EXPECT_EQ(Parsed{read_file(folder / "a.json")}["drawCalls"], scene_draws);
    EXPECT_TRUE(same_picture(load_image(folder / "a.png"), picture(), 2, 0.999));
}

TEST_F(Demo, EachRealFolderOfImagesTakesOneDrawWithSingle) {
    SKIP_WITHOUT_CORPUS();
    int folders = 0;
    for (const std::filesystem::directory_entry& art : std::filesystem::directory_iterator{corpus() / "loose"}) {
        start_on(art.path(), "single");
        EXPECT_EQ(scene_draws, 1) << art;
        EXPECT_EQ(app->renderer().stats().quads, app->show().document.images.all().size()) << art;
        ++folders;
    }
    EXPECT_GT(folders, 0);
}

TEST(DemoProgram, WithoutADisplayItPrintsTheTableAndSaysWhereItsScreenshotIs) {
    const Workspace folder;
    const Outcome outcome = folder.run("env -u DISPLAY -u WAYLAND_DISPLAY batchwork-demo --scene ledger --frames 2");
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(outcome.out, testing::ContainsRegex("byKind +15 +6"));
    EXPECT_THAT(outcome.out, HasSubstr("batchwork-demo.png"));
    EXPECT_EQ(load_image(folder / "batchwork-demo.png").size, glm::ivec2(1280, 720));
}

TEST(DemoProgram, BadInputIsNamedWithStatusTwo) {
    const Workspace folder;
    for (const auto& [arguments, named] : {std::pair{"missing.json", "missing.json"},
                                           {"--scene ledger --screen shoop", "shop"},
                                           {"--scene ledger --strategy byColour", "byKind"}}) {
        const Outcome outcome = folder.run(fmt::format("env -u DISPLAY batchwork-demo {}", arguments));
        EXPECT_EQ(outcome.status, 2) << arguments;
        EXPECT_THAT(outcome.err, HasSubstr(named));
    }
}

}  // namespace
}  // namespace test
