#include <fmt/format.h>
#include <imgui.h>
#include <imgui_internal.h>

#include <glm/geometric.hpp>
#include <set>

#include "app/app.hpp"
#include "scenes/catalogue.hpp"
#include "support/hud_user.hpp"
#include "support/minimal_device.hpp"
#include "support/parsed.hpp"
#include "support/pictures.hpp"
#include "support/workspace.hpp"

namespace test {
namespace {

using testing::Not;

class Demo : public HudTest {
protected:
    void start(std::unique_ptr<demo::Show> show, const std::string& strategy = "auto",
               GlLoader loader = counting_loader) {
        const Settings settings{.strategy = strategy, .batching = Batching::reorder, .atlas = show->document.atlas};
        app.emplace(loader, std::move(show), settings);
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
                EXPECT_EQ(scene_draws - app->renderer().stats().refresh_draws, cells[row][column])
                    << entry.id << ", " << describe(settings);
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
    const auto shown = [&] { return viewpoint.apply(own, {1600, 1600}); };
    EXPECT_EQ(shown().to_pixel({0, 360}), glm::dvec2(0, 800)) << "the screen is fitted to the window";
    const glm::dvec2 under = shown().to_world({300, 500});
    viewpoint.zoom(shown(), {300, 500}, 3);
    EXPECT_DOUBLE_EQ(shown().scale(), 3.75);
    viewpoint.drag(shown(), {40, -10});
    EXPECT_NEAR(shown().to_pixel(under).x, 340, 1e-6);
    EXPECT_NEAR(shown().to_pixel(under).y, 490, 1e-6);
}

TEST(DemoViewpoint, AResizedWindowKeepsInsetsInTheirCornerAndWholeScalingWhole) {
    const View own{.camera = {.rotation = 1},
                   .snap_to_pixels = true,
                   .insets = {{.camera = {.zoom = 0.5}, .viewport = Viewport{{1080, 620}, {200, 100}}}}};
    const View wide = demo::Viewpoint{}.apply(own, {3000, 1440});
    EXPECT_EQ(wide.insets[0].area(), (Viewport{{2600, 1240}, {400, 200}}));
    EXPECT_EQ(wide.insets[0].to_world({3000, 1440}), own.insets[0].to_world({1280, 720}));
    EXPECT_EQ(wide.pixel_ratio, 2) << "what is pinned grows too";
    EXPECT_EQ(wide.camera.rotation, 1);
    EXPECT_TRUE(wide.snap_to_pixels);

    const Letterbox box{{400, 225}, Scaling::whole};
    const View fitted = demo::Viewpoint{}.apply(letterbox({1280, 720}, box.size, box.scaling), {1000, 900}, box);
    EXPECT_EQ(fitted.area(), (Viewport{{100, 225}, {800, 450}}));
    EXPECT_DOUBLE_EQ(fitted.scale(), 2);
}

TEST_F(Demo, EveryScreenOfEverySceneRunsAndDrawsAsInModeOff) {
    for (const demo::CatalogueEntry& entry : demo::catalogue()) {
        start(demo::open_scene(entry.id), "single");
        app->overlay().options().open = false;
        app->overlay().options().wait = true;
        for (std::size_t screen = 0; screen < app->show().document.screens.size(); ++screen) {
            app->show().screen_index = screen;
            app->renderer().settings().batching = Batching::off;
            window.elapsed = 0.1;
            frames();
            window.elapsed = 0;
            frames();
            const Bitmap plain = picture();
            app->renderer().settings().batching = Batching::full;
            frame();
            EXPECT_FALSE(app->overlay().options().open) << entry.id << " complained";
            EXPECT_GT(app->renderer().stats().quads, 0) << entry.id;
            EXPECT_TRUE(same_picture(picture(), plain, 2, 0.999)) << entry.id << ", " << app->show().screen().id;
        }
    }
}

/// `base` with each switch of the HUD flipped and each of its sliders at either end, one at a time, and then with all
/// of those at once.
std::vector<Settings> hud_variations(const Settings& base, Image to_pin) {
    std::vector<std::function<void(Settings&)>> changes;
    for (const auto flag : {&Switches::merge, &Switches::reorder, &Switches::array_pages, &Switches::fold_additive,
                            &Switches::share_values, &Switches::skip_unchanged, &Switches::static_buffers,
                            &Switches::instancing, &Switches::caches, &Switches::occlude}) {
        changes.emplace_back([flag](Settings& it) { it.batching.*flag = !(it.batching.*flag); });
    }
    changes.insert(changes.end(),
                   {[](Settings& it) { it.atlas.rotate = !it.atlas.rotate; },
                    [](Settings& it) { it.atlas.page_size = 256; }, [](Settings& it) { it.atlas.page_size = 4096; },
                    [](Settings& it) { it.atlas = {.page_size = 512, .exact_size = true, .power_of_two = true}; },
                    [](Settings& it) { it.atlas.gutter = 0; }, [](Settings& it) { it.atlas.gutter = 16; },
                    [](Settings& it) { it.capacity = 1; }, [](Settings& it) { it.textures = 2; },
                    [to_pin](Settings& it) {
                        it.strategy = "none";
                        it.textures = least_texture_units;
                        it.pinned = {to_pin};
                    },
                    [](Settings& it) {
                        it.atlas.page_size = 1024;
                        it.atlas.mipmaps = limits::mipmaps;
                    }});
    std::vector<Settings> all;
    Settings all_at_once = base;
    for (const auto& change : changes) {
        change(all.emplace_back(base));
        change(all_at_once);
    }
    all.push_back(all_at_once);
    return all;
}

class DemoOnAMinimalDevice : public Demo, public testing::WithParamInterface<std::string_view> {};

TEST_P(DemoOnAMinimalDevice, RunsUnderEverySettingOfTheHud) {
    start(demo::open_scene(GetParam()), "single", plain_minimal_loader);
    OverlayOptions& hud = app->overlay().options();
    hud.wait = true;
    Renderer& device = app->renderer();
    const Images& art = app->show().document.images;
    const Settings base{.strategy = "single", .atlas = app->show().document.atlas};
    std::vector<Settings> all = hud_variations(base, art.all().front());
    for (const Strategy& strategy : device.atlases(art).strategies()) {
        for (const Batching mode : batching_modes) {
            all.push_back({strategy.id, mode, base.atlas});
        }
    }
    for (std::size_t screen = 0; screen < app->show().document.screens.size(); ++screen) {
        app->show().screen_index = screen;
        hud.open = false;
        device.settings() = base;
        window.elapsed = 0.1;
        frames();
        window.elapsed = 0;
        frames();
        const Bitmap expected = picture();
        for (const Settings& settings : all) {
            SCOPED_TRACE(testing::Message{} << "screen " << screen << ", variation " << &settings - all.data());
            device.settings() = settings;
            frame();
            ASSERT_FALSE(hud.open) << text;
            ASSERT_TRUE(settings.atlas.mipmaps != 0 || same_picture(picture(), expected, 2, 0.995));
        }
    }
    device.settings() = base;
    hud.open = true;
    for (const std::string& panel : Overlay::panels()) {
        hud.panel = panel;
        hud.paint = static_cast<Inspection::Paint>((static_cast<int>(hud.paint) + 1) % 3);
        frame();
        EXPECT_GT(scene_draws, 0) << panel;
    }
}

INSTANTIATE_TEST_SUITE_P(, DemoOnAMinimalDevice, testing::ValuesIn([] {
                             std::vector<std::string_view> ids(demo::catalogue().size());
                             std::ranges::transform(demo::catalogue(), ids.begin(), &demo::CatalogueEntry::id);
                             return ids;
                         }()),
                         [](const auto& run) { return std::string{run.param}; });

TEST_F(Demo, AutoTakesNoMoreMemoryThanSingleForTheSameDraws) {
    for (const demo::CatalogueEntry& entry : demo::catalogue()) {
        start(demo::open_scene(entry.id));
        app->overlay().options().wait = true;
        Atlases& atlases = app->renderer().atlases(app->show().document.images);
        for (const Batching mode : {Batching::reorder, Batching::full}) {
            app->renderer().settings().batching = mode;
            frames();
            const auto cost_of = [&](const char* strategy) {
                Settings settings = app->renderer().settings();
                settings.strategy = strategy;
                std::size_t draw_calls = 0;
                for (const Screen& screen : app->show().document.screens) {
                    draw_calls += atlases.count(Recording{screen.scene, screen.view}, settings).draw_calls;
                }
                return std::pair{draw_calls, atlases.describe(settings).bytes};
            };
            EXPECT_LE(cost_of("auto"), cost_of("single")) << entry.id << " in " << name_of(mode);
        }
    }
}

TEST_F(Demo, AFilesAnimationsPlay) {
    start_on(folder.write("a.json", R"({"images": [{"id": "r", "size": [900, 700], "color": "#ff0000"},
                                                   {"id": "g", "size": [900, 700], "color": "#00ff00"}],
        "animations": [{"id": "blink", "frames": ["r", "g"], "fps": 1, "loop": false}],
        "screens": [{"nodes": [{"animation": "blink"}]}]})"));
    EXPECT_EQ(picture().at(9, 70), red);
    window.elapsed = 0.25;
    for (int quarter = 0; quarter < 4; ++quarter) {
        frame();
    }
    EXPECT_EQ(picture().at(9, 70), green);
}

TEST_F(Demo, TheStaticBlocksGoFromAThousandDrawsToOneByTheirSwitchAndUploadNothing) {
    start(demo::open_scene("static"), "single");
    Scene& scene = app->show().screen().scene;
    scene.remove(scene.find("caption"));
    app->renderer().settings().batching = Batching::off;
    frames();
    EXPECT_EQ(scene_draws, 1000);
    press({"application", "Merge"});
    EXPECT_EQ(scene_draws, 1);
    EXPECT_GT(app->renderer().stats().uploaded_bytes, 0);
    press({"application", "Static buffers"});
    frames();
    EXPECT_EQ(app->renderer().stats().uploaded_bytes, 0);
}

TEST_F(Demo, TheCachedPosterIsOneDrawUnderNoneAsItMoves) {
    start(demo::open_scene("cached"), "none");
    app->renderer().settings().batching = Batching::full;
    Scene& scene = app->show().screen().scene;
    scene.remove(scene.find("caption"));
    for (int step = 0; step < 40; ++step) {
        frames();
        ASSERT_EQ(scene_draws, 1) << step;
    }
}

TEST_F(Demo, InTheWorldARightClickDigsAwayTheBlockThatAClickBuilt) {
    start(demo::open_scene("world"), "single");
    demo::Show& world = app->show();
    const View view = world.screen().view;
    const auto picture_after = [&](bool built, bool dug) {
        const glm::dvec2 pixel{300, 500};
        world.update(
            {.view = view, .pointer = view.to_world(pixel), .pixel = pixel, .clicked = built, .right_clicked = dug});
        world.update({.view = view});
        world.settle();
        return app->renderer().snapshot(world.screen().scene, view);
    };
    const Bitmap before = picture_after(false, false);
    EXPECT_FALSE(same_picture(picture_after(true, false), before, 2, 0.9995));
    EXPECT_TRUE(same_picture(picture_after(false, true), before, 2, 0.9995));
}

TEST(DemoGame, FetchingApplesRaisesTheScoreUntilTheMinuteIsUp) {
    const std::unique_ptr<demo::Show> game = demo::open_scene("game");
    const Scene& scene = game->screen().scene;
    const auto score = [&] { return std::stoi(std::get<Text>(*scene.figure(scene.find("score"))).utf8.substr(6)); };
    const Node fox = scene.find("fox");
    const auto way_to = [&](Node node) { return scene.position(node) - scene.position(fox); };
    const auto way_to_an_apple = [&] {
        glm::vec2 shortest{1e6};
        for (const Node node : scene.children(scene.parent(fox))) {
            if (scene.options(node).id == "apple" && glm::length(way_to(node)) < glm::length(shortest)) {
                shortest = way_to(node);
            }
        }
        return shortest;
    };
    EXPECT_EQ(score(), 0);
    std::vector<int> scores;
    // Of each ten seconds, six go on gathering and four on running home.
    for (int tick = 0; tick < 61 * 30; ++tick) {
        const glm::vec2 way = tick % 300 < 180 ? way_to_an_apple() : way_to(scene.find("inn"));
        game->update({.step = 1.0 / 30, .direction = glm::round(way / std::max(glm::length(way), 1.0F))});
        if (tick % 600 == 599) {
            scores.push_back(score());
        }
    }
    EXPECT_GT(scores[0], 0);
    EXPECT_GT(scores[2], scores[0]);
    const glm::vec2 resting = scene.position(fox);
    game->update({.step = 1.0 / 30, .direction = {1, 0}});
    EXPECT_EQ(scene.position(fox), resting);
}

TEST(Gallery, ManyImagesOfMixedHeightsFillAWideScreenWithoutOverlapping) {
    const Workspace folder;
    folder.write("art/a-tall.png", Bitmap{{40, 1200}, red});
    for (int i = 0; i < 300; ++i) {
        folder.write(fmt::format("art/{}.png", i), Bitmap{{30 + i * 37 % 130, 20 + i * 53 % 170}, blue});
    }
    Document document = open_document(folder / "art");
    const Scene& scene = document.screen().scene;
    const glm::vec2 size = document.screen().view.size;
    std::vector<Box> boxes;
    float area = 0;
    for (const Node node : scene.children(scene.root())) {
        const Box box = scene.bounds(node);
        EXPECT_TRUE(std::ranges::none_of(boxes, [&](const Box& other) { return other.overlaps(box); }));
        EXPECT_TRUE(Box({}, size).contains(box.end()));
        boxes.push_back(box);
        area += box.size.x * box.size.y;
    }
    EXPECT_NEAR(size.x / size.y, 16.0 / 9, 0.25);
    EXPECT_GT(area / (size.x * size.y), 0.65);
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

TEST_F(Demo, ASavedSceneMayDropTheTagAndTheScreenInUse) {
    folder.write("a.json", R"({"images": [{"id": "x", "size": [9, 9], "color": "#ff0000", "tags": {"kind": "k"}}],
                               "screens": [{"id": "one"}, {"id": "two", "nodes": [{"image": "x"}]}]})");
    start_on(folder / "a.json", "byKind");
    type('n');
    type(' ');
    EXPECT_EQ(app->title(), "Batchwork - two - byKind - 1 draw call");
    folder.write("a.json", R"({"screens": [{"id": "only"}]})");
    frames();
    EXPECT_EQ(app->title(), "Batchwork - only - byKind - 0 draw calls");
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
