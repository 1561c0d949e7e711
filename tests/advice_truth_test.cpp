// Views, scenes, inputs and targets under which advice could easily promise what does not happen.
#include "support/parsed.hpp"
#include "support/pictures.hpp"
#include "support/workspace.hpp"

namespace test {
namespace {

using testing::Contains;
using testing::Each;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::Not;

/// An additive "glow" between two plain squares. Lifting it, or changing its blend, turns 3 draws into 2 or 1.
class SceneAdvice : public testing::Test {
protected:
    SceneAdvice() {
        square(root, {.position = {10, 10}});
        glow = square(root, {.position = {40, 10}, .blend = Blend::add, .id = "glow"});
        square(root, {.position = {70, 10}});
    }

    Node square(Node parent, const NodeOptions& options) { return scene.add(parent, Rectangle{{10, 10}}, options); }

    std::size_t draws() { return atlases.count(Recording{scene, view}, settings).draw_calls; }

    std::vector<Advice> advice(Advice::Kind kind) {
        std::vector<Advice> found = Advisor{Recording{scene, view}, &scene, settings, atlases}.advise();
        std::erase_if(found, [&](const Advice& piece) { return piece.kind != kind; });
        return found;
    }

    /// Applies the best piece of a kind, which must exist and be exact, and returns the draws that are left.
    std::size_t follow(Advice::Kind kind) {
        const Advice best = advice(kind).at(0);
        best.apply(settings, atlases, &scene);
        EXPECT_EQ(draws(), best.after) << best.text();
        return draws();
    }

    /// Only the blend `multiply` breaks a draw in `full`, and only where sorting cannot help.
    void use_full_without_sorting() {
        settings.batching = Batching::full;
        settings.batching.reorder = false;
        scene.set_blend(glow, Blend::multiply);
    }

    Images images;
    Scene scene{images};
    Node root = scene.root();
    Node glow;
    View view{.size = {160, 120}};
    Atlases atlases{images};
    Settings settings{"none", Batching::adjacent};
};

TEST_F(SceneAdvice, ALiftDoesNotCarryANodeFromTheMainViewPastAnInset) {
    const Workspace space;
    const Document document = open_document(space.write("inset.json", R"({"size": [160, 120], "screens": [{
        "insets": [{"viewport": [0, 0, 80, 60], "camera": {"center": [40, 30]}}], "nodes": [
        {"rect": [10, 10], "position": [10, 10]},
        {"id": "glow", "rect": [10, 10], "position": [40, 10], "blend": "add"}]}]})"));
    Atlases pages{document.images};
    const Comparison comparison = compare(document, pages, settings);
    EXPECT_EQ(comparison.chosen().draw_calls, 4);
    EXPECT_EQ(std::ranges::count(comparison.advice, Advice::Kind::layer, &Advice::kind), 0);
}

TEST_F(SceneAdvice, ALiftIsCountedInEachInsetByItself) {
    scene.set_layer(root, 3);
    square(root, {.position = {10, 30}, .layer = -1});
    view.insets.push_back({.camera = {.center = {{45, 30}}}, .background = blue, .viewport = {{{60, 60}, {90, 60}}}});
    EXPECT_EQ(draws(), 5);
    EXPECT_EQ(follow(Advice::Kind::layer), 4);
}

TEST_F(SceneAdvice, TheBackgroundOfAnInsetDoesNotTakeTheBlendOfTheRoot) {
    scene.set_blend(root, Blend::screen);
    scene.set_blend(glow, Blend::screen);
    view.insets.push_back({.background = blue, .viewport = {{{60, 60}, {90, 60}}}});
    for (const Advice& piece : advice(Advice::Kind::blend)) {
        EXPECT_EQ(piece.quads.size(), 2) << piece.text();
    }
    EXPECT_EQ(follow(Advice::Kind::blend), 1);
}

TEST_F(SceneAdvice, ALiftNeverMovesANodeOutOfARangeOfLayers) {
    view.layers = {0, 0};
    EXPECT_THAT(advice(Advice::Kind::layer), IsEmpty());
    view.layers = {0, 1};
    const Node in_the_way = square(root, {.position = {10, 50}, .layer = 1});
    EXPECT_THAT(advice(Advice::Kind::layer), IsEmpty());
    scene.remove(in_the_way);
    EXPECT_EQ(follow(Advice::Kind::layer), 2);
}

TEST_F(SceneAdvice, ALiftNeverMovesAnUnseenLayerIntoTheRangeOfAnInset) {
    square(root, {.position = {500, 10}, .blend = Blend::screen, .layer = 1});
    view.insets.push_back({.camera = {.center = {{500, 10}}}, .viewport = {{{60, 60}, {90, 60}}}, .layers = {2, 9}});
    EXPECT_THAT(advice(Advice::Kind::layer), IsEmpty());
    view.insets[0].layers = {3, 9};
    EXPECT_EQ(follow(Advice::Kind::layer), 2);
}

TEST_F(SceneAdvice, ALiftNeedsAFreeLayerAboveThoseInTheWay) {
    scene.set_layer(root, INT_MAX - 1);
    const Node top = scene.add_group(root, {.layer = INT_MAX, .visible = false});
    EXPECT_THAT(advice(Advice::Kind::layer), IsEmpty());
    scene.remove(top);
    EXPECT_EQ(follow(Advice::Kind::layer), 2);
}

TEST_F(SceneAdvice, LeavesAloneACachedGroupThatIsDrawnPlainlyOrOutOfView) {
    use_full_without_sorting();
    const Node cached = scene.add_group(root, {.cache = true});
    square(cached, {.position = {100, 10}, .blend = Blend::multiply});
    EXPECT_THAT(advice(Advice::Kind::blend), IsEmpty());
    scene.set_position(cached, {-115, 0});
    EXPECT_THAT(advice(Advice::Kind::blend), IsEmpty());
    EXPECT_THAT(advice(Advice::Kind::layer), Not(IsEmpty())) << "lifting \"glow\" edits nothing that is cached";
    settings.batching.caches = false;
    EXPECT_EQ(follow(Advice::Kind::blend), 1);
}

TEST_F(SceneAdvice, LeavesAloneAStaticGroupThatIsOutOfView) {
    use_full_without_sorting();
    square(scene.add_group(root, {.is_static = true}), {.position = {-500, 10}, .blend = Blend::multiply});
    EXPECT_THAT(advice(Advice::Kind::blend), IsEmpty());
    settings.batching.static_buffers = false;
    EXPECT_EQ(follow(Advice::Kind::blend), 1);
}

TEST_F(SceneAdvice, IsGivenBesideAPostEffectButNotWithinIt) {
    const Material effect{Shader{"vec4 shade(vec2 uv) { return texture(image, uv).bgra; }"}};
    const Node group = scene.add_group(root, {.z = -1, .material = effect, .cache = true});
    const Node shaded = square(group, {.position = {10, 50}, .blend = Blend::add});
    EXPECT_THAT(advice(Advice::Kind::blend), IsEmpty());
    scene.set_blend(shaded, Blend::normal);
    EXPECT_EQ(follow(Advice::Kind::blend), 2);
}

TEST_F(SceneAdvice, IsAbsentWhereAnEditCouldHaveTilesCoverOthers) {
    settings.batching.occlude = true;
    TileSet tiles{images};
    for (const float z : {-3.0F, -1.0F}) {
        TileLayer layer{tiles, {.grid = {.cell_size = {16, 16}}}};
        layer.set({0, 4}, tiles.add(images.add({{16, 16}, z < -2 ? red : blue})));
        add_tiles(scene, root, layer, {.z = z});
    }
    scene.set_z(glow, -2);
    square(root, {.position = {100, 10}, .blend = Blend::add});
    EXPECT_THAT(advice(Advice::Kind::layer), IsEmpty());
    settings.batching.occlude = false;
    EXPECT_EQ(follow(Advice::Kind::layer), 3);
}

TEST_F(SceneAdvice, IsAbsentWhereAnEditCouldHaveBlocksTakenWhole) {
    use_full_without_sorting();
    for (int i = 0; i < 16384; ++i) {
        square(root, {.position = {-500, i}});
    }
    EXPECT_THAT(advice(Advice::Kind::layer), IsEmpty());
    settings.batching.skip_unchanged = false;
    EXPECT_EQ(follow(Advice::Kind::layer), 2);
}

TEST_F(SceneAdvice, DoesNotChangeTheBlendOfACapturedFrame) {
    const Workspace space;
    write_files(Capture{Recording{scene, view}, settings, atlases}.files(space / "capture"));
    Document captured = open_document(space / "capture/scene.json");
    Scene& replay = captured.screen().scene;
    replay.set_blend(replay.children(replay.root()).at(0), Blend::add);
    Atlases pages{captured.images};
    EXPECT_EQ(std::ranges::count(compare(captured, pages, settings).advice, Advice::Kind::blend, &Advice::kind), 0);
}

TEST_F(SceneAdvice, IsAbsentForASceneThatSeveralFramesShow) {
    const std::array subjects{Advisor::Subject{Recording{scene, view}, &scene},
                              Advisor::Subject{Recording{scene, {}}, &scene}};
    for (const Advice& piece : Advisor{subjects, settings, atlases}.advise()) {
        EXPECT_FALSE(piece.frame) << piece.text();
    }
}

class InputAdvice : public testing::Test {
protected:
    InputAdvice() {
        space.write("ledger.json", R"({"icons": [{"id": "slot", "w": 20, "h": 20}, {"id": "coin", "w": 9, "h": 9},
            {"id": "glow", "w": 12, "h": 12}], "frames": [{"id": "shop", "sprites":
            ["slot", "coin", {"id": "glow", "blend": "add"}, "slot", "coin", "slot", {"id": "slot", "blend": "add"}]}]})");
    }

    /// The options of the advice that `compare` gives with these arguments.
    std::vector<std::string> options(const std::string& arguments) const {
        const Parsed output{space.run("batchwork compare ledger.json --json --strategy none " + arguments).out};
        std::vector<std::string> found;
        for (const Json& advice : output.root.items("advice")) {
            if (!advice.at("option").text().empty()) {
                found.emplace_back(advice.at("option").text());
            }
        }
        return found;
    }

    Workspace space;
};

TEST_F(InputAdvice, PromisesNothingAboutThePictureOfALedger) {
    const Document document = open_document(space / "ledger.json");
    const Screen& screen = document.screens[0];
    Atlases atlases{document.images};
    std::vector<Advice::Kind> kinds;
    for (const Advice& advice : compare(document, atlases, {"none", Batching::adjacent}).advice) {
        kinds.push_back(advice.kind);
        if (advice.frame || advice.kind == Advice::Kind::batching) {
            EXPECT_THAT(advice.caveat, AllOf(HasSubstr("has no positions"), Not(HasSubstr("stays the same"))));
        }
        if (advice.frame) {
            ASSERT_EQ(advice.changed.size(), 1) << advice.text();
            EXPECT_EQ(advice.changed[0].size, screen.view.size);
        }
    }
    EXPECT_THAT(kinds, testing::IsSupersetOf({Advice::Kind::batching, Advice::Kind::layer, Advice::Kind::blend}));
}

TEST_F(InputAdvice, ForATargetIsOnlyWhatThatEngineCanDo) {
    EXPECT_THAT(options("--batching adjacent"), AllOf(Contains("--batching full"), Contains("--textures 3")));
    for (const char* target : {"pixi", "phaser", "cocos2d", "phaser --textures 1 --capacity 1"}) {
        EXPECT_THAT(options(std::string{"--target "} + target), Each(testing::StartsWith("--strategy"))) << target;
    }
    EXPECT_THAT(options("--target pixi --batching off"), ElementsAre("--batching adjacent"));

    const Outcome over = space.run("batchwork compare ledger.json --target pixi --max-draws 1 --html report.html");
    EXPECT_THAT(over.err, AllOf(HasSubstr("Advice: "), Not(HasSubstr("Switch batching"))));
    EXPECT_THAT(read_file(space / "report.html"), Not(HasSubstr("Switch batching")));
}

TEST_F(InputAdvice, RaisesEachSettingNoFurtherThanItsLimit) {
    const Document document = open_document(space / "ledger.json");
    Atlases atlases{document.images};
    const auto advised = [&](const Settings& settings, const AdviceLimits& most) {
        std::vector<std::string> found;
        for (const Advice& advice : compare(document, atlases, settings, most).advice) {
            found.push_back(advice.option);
        }
        return found;
    };
    EXPECT_THAT(advised({"none", Batching::adjacent}, {.batching = Batching::reorder, .textures = 2}),
                AllOf(Contains("--batching reorder"), Not(Contains("--batching full")), Contains("--textures 2")));
    EXPECT_THAT(advised({.capacity = 1}, {.capacity = 4}), Contains("--capacity 4"));
    const Settings small_pages{"single", Batching::adjacent, {.page_size = 24}};
    EXPECT_THAT(advised(small_pages, {}), Contains("--page-size 48"));
    EXPECT_THAT(advised(small_pages, {.page_size = 24}), Each(Not(HasSubstr("--page-size"))));
}

}  // namespace
}  // namespace test
