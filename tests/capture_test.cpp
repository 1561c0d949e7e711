#include <fmt/format.h>

#include <set>

#include "support/busy_scene.hpp"
#include "support/gl_test.hpp"
#include "support/parsed.hpp"
#include "support/workspace.hpp"

namespace test {
namespace {

class Capturing : public GlTest {
protected:
    Document captured(const Scene& scene, const View& view, const Settings& settings) {
        const std::vector<OutputFile> files = Capture{Recording{scene, view}, settings, renderer}.files(space / "out");
        write_files(files);
        return open_document(files.back().path);
    }

    /// Draws the capture as the command line would, and compares it with the scene.
    void expect_the_same(const Scene& scene, const View& view, const Settings& settings, int tolerance = 0) {
        const Bitmap picture = draw(scene, view, settings);
        const FrameStats stats = renderer.stats();
        for (const BatchStats& batch : stats.batches) {
            reasons.insert(batch.reason);
        }
        const Document document = captured(scene, view, settings);
        EXPECT_THAT(document.warnings, testing::IsEmpty());
        document.teach(renderer.atlases(document.images));
        Settings replayed = settings;
        replayed.atlas = document.atlas;
        EXPECT_TRUE(
            same_picture(draw(document.screens[0].scene, document.screens[0].view, replayed), picture, tolerance));
        EXPECT_EQ(renderer.stats().batches, stats.batches);
    }

    Workspace space;
    std::set<Reason> reasons;
};

TEST_F(Capturing, GivesTheSamePictureAndDrawsWhateverTheFrameHolds) {
    for (unsigned seed = 0; seed < 24; ++seed) {
        BusyScene busy{seed};
        Settings settings{busy.random.pick(renderer.atlases(busy.images).strategies()).id,
                          seed % 2 == 0 ? Batching::full : busy.random.pick(batching_modes)};
        settings.atlas.page_size = busy.random.chance(0.5F) ? 80 : 512;
        settings.capacity = busy.random.chance(0.2F) ? 5 : settings.capacity;
        SCOPED_TRACE(testing::Message{} << "seed " << seed << ", " << describe(settings));
        expect_the_same(busy.scene, busy.view, settings);
    }
    EXPECT_THAT(reasons, testing::IsSupersetOf({Reason::texture, Reason::blend, Reason::capacity, Reason::shader,
                                                Reason::values, Reason::buffer, Reason::callback, Reason::refresh}));
}

TEST_F(Capturing, KeepsTheCountOfACrowdThatIsPartlyHiddenAndPartlyOutOfView) {
    Random random{1};
    const std::array kinds{images.add({{24, 24}, red}, {"red"}), images.add({{3, 3}, blue}, {"blue"})};
    Scene scene{images};
    for (int i = 0; i < 17000; ++i) {
        scene.add_sprite(scene.root(), kinds[i % 5 == 0 ? 0 : 1], {.position = random.within({-20, -20}, {256, 256})});
    }
    expect_the_same(scene, {.size = {256, 256}}, {.strategy = "none", .capacity = 50});
}

TEST_F(Capturing, KeepsPagesThatWereMadeBeforeAGroupWasCached) {
    const Document document = open_document(inn_path);
    Scene scene{document.images};
    Random random{2};
    for (const Image image : document.images.all()) {
        scene.add_sprite(scene.root(), image, {.position = random.within({0, 0}, {200, 200})});
    }
    const Settings settings{"single", Batching::adjacent, document.atlas};
    draw(scene, {.size = {256, 256}}, settings);
    const Material plain{Shader{"vec4 shade(vec2 uv) { return texture(image, uv); }"}};
    scene.add(scene.add_group(scene.root(), {.material = plain, .cache = true}), Circle{9});
    expect_the_same(scene, {.size = {256, 256}}, settings);
}

TEST_F(Capturing, KeepsThePicturesOfADistantMap) {
    TileSet tiles{images};
    const std::array kinds{tiles.add(images.add({{16, 16}, red}, {"lava"})),
                           tiles.add(images.add({{16, 16}, blue}, {"sea"}))};
    const auto fill = [kinds](const TileChunk& chunk) {
        std::ranges::fill(chunk.tiles, kinds[chunk.first_cell.x / TileChunk::side & 1]);
    };
    TileLayer layer{tiles, {.grid = {.cell_size = {16, 16}}, .fill = fill, .level_of_detail = true}};
    Scene scene{images};
    add_tiles(scene, scene.root(), layer);
    const View view{.size = {96, 96}, .camera = {.zoom = 0.05}};
    for (int frame = 0; frame < 20; ++frame) {
        draw(scene, view);
        layer.settle();
    }
    const Bitmap picture = draw(scene, view);
    const std::size_t calls = renderer.stats().draw_calls - renderer.stats().refresh_draws;
    const Document document = captured(scene, view, {});
    document.teach(renderer.atlases(document.images));
    EXPECT_GT(layer.stats().pictures, 0);
    EXPECT_TRUE(same_picture(draw(document.screens[0].scene, document.screens[0].view), picture));
    EXPECT_EQ(renderer.stats().draw_calls - renderer.stats().refresh_draws, calls);
}

TEST_F(Capturing, ReadsBackRenderTargets) {
    const Image target = images.add_target({32, 32}, {"mirror"});
    Scene inside{images};
    inside.add(inside.root(), Circle{8}, {.position = {14, 16}, .color = {255, 90, 0, 160}});
    renderer.render_to(target, inside);
    Scene scene{images};
    scene.add_sprite(scene.root(), target, {.position = {5, 5}, .scale = {2, 2}});
    expect_the_same(scene, {.size = {80, 80}}, {}, 1);
    EXPECT_THAT(error_of([&] {
                    Capture{Recording{scene, {}}, {}, renderer.atlases(images)}.options();
                }),
                HasSubstr("\"mirror\"; capture it with its Renderer"));
}

TEST_F(Capturing, RenderGivesTheSamePictureAndCountWithTheCapturesOptions) {
    for (const auto& [path, strategy] : {std::pair{inn_path, "auto"}, {ledger_path, "byTheme"}}) {
        const Document document = open_document(path);
        const Screen& screen = document.screens[1];
        Settings settings{strategy, Batching::reorder, document.atlas, 2};
        settings.pinned = {document.images.all().front()};
        Atlases& atlases = renderer.atlases(document.images);
        document.teach(atlases);
        const Bitmap picture = with_straight_alpha(draw(screen.scene, screen.view, settings));
        const Capture capture{Recording{screen.scene, screen.view}, settings, atlases};
        write_files(capture.files(space / "out"));
        std::string command = "batchwork render out/scene.json -o again.png --stats stats.json";
        for (const std::string& word : capture.options()) {
            command += " " + word;
        }
        ASSERT_EQ(space.run(command).err, "");
        EXPECT_TRUE(same_picture(load_image(space / "again.png"), picture));
        EXPECT_EQ(Parsed{read_file(space / "stats.json")}["drawCalls"], renderer.stats().draw_calls);
    }
}

TEST_F(Capturing, FollowsTheCameraAndOutlivesItsImages) {
    Scene scene{images};
    scene.add_sprite(scene.root(), images.add({{10, 10}, red}, {"../<b>a&\"%s"}), {.position = {20, 20}});
    Document document = captured(scene, {.size = {64, 64}}, {});
    Screen& screen = document.screen();
    screen.view.camera.zoom = 2;
    EXPECT_EQ(count_of(draw(screen.scene, screen.view), red), 400);
    document.images.remove(document.images.find("../<b>a&\"%s"));
    EXPECT_EQ(draws(screen.scene, screen.view), 0);
}

TEST_F(Capturing, IsSavedAsVersion2WithoutThePlannersSummaries) {
    const BusyScene busy{2};
    const std::string text = Capture{Recording{busy.scene, busy.view}, {}, renderer}.files("out").back().bytes;
    EXPECT_EQ(Parsed{text}["version"], 2);
    EXPECT_THAT(text, HasSubstr("\"passes\""));
    for (const char* key : {"\"area\"", "\"blends\"", "\"features\"", "\"untested\"", "\"withBoth\""}) {
        EXPECT_THAT(text, testing::Not(HasSubstr(key)));
    }
}

TEST_F(Capturing, OfVersion1ShowsTheFrameThatWasSavedForEachStateOfTheSwitches) {
    const auto frame_of = [](const char* color, int quads) {
        std::string runs;
        for (int i = 0; i < quads; ++i) {
            runs += fmt::format(R"({}{{"area": 7, "blends": 1, "features": 1, "buffer": "static", "joins": {},
                "gap": {}, "quads": [{{"at": [{}, 0], "axes": [2, 0, 0, 2], "color": "{}"}}]}})",
                                i == 0 ? "" : ",", i != 0, i == 2, 2 * i, color);
        }
        return fmt::format(R"({{"size": [16, 16], "runs": [{}]}})", runs);
    };
    const Document document = open_document(space.write(
        "old.json",
        fmt::format(R"({{"version": 1, "size": [16, 16], "screens": [{{"recording":
            {{"frame": {}, "withCaches": {}, "withOcclusion": {}, "withBoth": {}}}}}]}})",
                    frame_of("#ff0000", 1), frame_of("#ff0000", 2), frame_of("#0000ff", 3), frame_of("#0000ff", 4))));
    EXPECT_THAT(document.warnings, testing::IsEmpty());
    const Screen& screen = document.screens[0];
    for (int state = 0; state < 4; ++state) {
        Settings settings;
        settings.batching.caches = (state & 1) != 0;
        settings.batching.occlude = (state & 2) != 0;
        EXPECT_EQ(count_of(draw(screen.scene, screen.view, settings), state < 2 ? red : blue), 4 * (state + 1));
        EXPECT_EQ(renderer.stats().draw_calls, state < 2 ? 1 : 2) << "the gap before the third quad takes a draw";
        expect_the_same(screen.scene, screen.view, settings);
    }
}

TEST_F(Capturing, ADamagedFileOfVersion2IsRefusedWithItsPlace) {
    const auto error_in = [&](const std::string& passes) {
        return error_of([&] {
            open_document(
                space.write("bad.json", R"({"version": 2, "screens": [{"recording": {"passes": [)" + passes + "]}}]}"));
        });
    };
    EXPECT_EQ(error_in(R"({"size": [9, 9], "retained": ["tiles"], "spans": [{"retained": 0}]})"), "");
    EXPECT_THAT(error_in(""), HasSubstr("has no passes"));
    EXPECT_THAT(error_in(R"({"size": [9, 9]}, {"size": [9, 9]})"), AllOf(HasSubstr("passes[0]"), HasSubstr("target")));
    EXPECT_THAT(error_in(R"({"size": [9, 9], "nestedPasses": 1})"), HasSubstr("passes[0].nestedPasses"));
    EXPECT_THAT(error_in(R"({"size": [9, 9], "spans": [{"retained": 0}]})"), HasSubstr("spans[0].retained"));
    EXPECT_THAT(error_in(R"({"size": [9, 9], "spans": [{"when": ["never"]}]})"), HasSubstr("spans[0].when[0]"));
    EXPECT_THAT(error_in(R"({"size": [9, 9], "spans": [{"color": [255, 0, 0, 255]}]})"), HasSubstr("from 0 to 1"));
    const auto showing_picture = [&](const std::string& pass_when, const std::string& span_when) {
        return error_in(fmt::format(R"({{"target": "p", "size": [2, 2], "when": [{}]}}, {{"size": [9, 9], "spans": [
            {{"when": [{}], "quads": [{{"image": "p", "at": [0, 0], "axes": [2, 0, 0, 2]}}]}}]}})",
                                    pass_when, span_when));
    };
    EXPECT_EQ(showing_picture(R"("withCaches")", R"("withCaches")"), "");
    EXPECT_THAT(showing_picture(R"("withCaches")", ""), HasSubstr("its span needs"));
    EXPECT_THAT(showing_picture(R"("withoutCaches")", R"("withCaches")"), HasSubstr("not drawn by an earlier pass"));
    EXPECT_THAT(showing_picture("", R"("withCaches", "withoutCaches")"), HasSubstr("both on and off"));
    EXPECT_THAT(
        error_of([&] { open_document(space.write("bad.json", R"({"screens": [{"recording": {"passes": []}}]})")); }),
        HasSubstr("needs \"version\": 2"));
}

TEST_F(Capturing, ADamagedFileOfVersion1IsRefusedWithItsPlace) {
    const auto error_in = [&](const std::string& quad) {
        return error_of([&] {
            open_document(space.write("bad.json", R"({"screens": [{"recording": {"frame": {"size": [9, 9], "runs": [
                {"quads": [{"at": [0, 0], "axes": [1, 0, 0, 1], )" +
                                                      quad + "}]}]}}}]}"));
        });
    };
    EXPECT_EQ(error_in(R"("shape": "disc")"), "");
    EXPECT_THAT(error_in(R"("material": 0)"), AllOf(HasSubstr("runs[0].quads[0].material"), HasSubstr("past the end")));
    EXPECT_THAT(error_in(R"("image": "coin")"), HasSubstr("no image \"coin\""));
}

}  // namespace
}  // namespace test
