// Every count is exact.
#include <gmock/gmock.h>

#include "support/gl_test.hpp"
#include "support/random_scene.hpp"
#include "support/workspace.hpp"

namespace test {
namespace {

using testing::ElementsAre;

class Counts : public GlTest {
protected:
    std::vector<Image> squares(int count, int side) {
        Random random{1};
        std::vector<Image> made(count);
        std::ranges::generate(made, [&] { return images.add({{side, side}, random.color()}); });
        return made;
    }

    Scene scene{images};
};

TEST_F(Counts, PredictedAreThoseDrawnAndThoseThatOpenGlReceives) {
    for (unsigned seed = 1; seed <= 12; ++seed) {
        RandomScene made{seed, {}};
        for (const Image image : made.palette) {
            if (made.images.size(image) == glm::ivec2{1}) {  // Binding a texture of one texel is not counted here.
                made.images.replace(image, {{2, 1}, red});
            }
        }
        const Recording frame{made.scene, made.view};
        Atlases& atlases = renderer.atlases(made.images);
        atlases.learn("screen", frame);
        const Settings base{.atlas = {.page_size = 64},
                            .textures = 1 + static_cast<int>(seed % 4),
                            .capacity = seed % 3 == 0 ? 9 : 500,
                            .pinned = {seed % 2 == 0 ? made.palette[1] : Image{}}};
        for (const Settings& settings : all_settings(made.scene, base)) {
            SCOPED_TRACE(describe(settings));
            const FrameCounts predicted = atlases.count(frame, settings);
            draw(made.scene, made.view, settings);  // Uploading binds textures too.
            gl_calls() = {};
            draw(made.scene, made.view, settings);
            EXPECT_EQ(predicted, static_cast<const FrameCounts&>(renderer.stats()));
            EXPECT_EQ(gl_calls().draws, predicted.draw_calls);
            EXPECT_EQ(gl_calls().instances, predicted.quads);
            EXPECT_EQ(gl_calls().page_binds, predicted.texture_binds);
            EXPECT_EQ(gl_calls().blend_funcs, predicted.blend_changes);
        }
    }
}

TEST_F(Counts, AFullVertexBufferIsFlushedAndNoQuadIsLost) {
    const Image dot = images.add({{1, 1}, white});
    const View view{.size = {400, 400}};
    Bitmap expected{view.size, transparent};
    int quads = 0;
    for (const auto& [wanted, batches] : {std::pair{10922, 1}, {10923, 2}, {16385, 2}, {160000, 15}}) {
        for (; quads < wanted; ++quads) {
            expected.pixels[quads] = {static_cast<std::uint8_t>(quads), static_cast<std::uint8_t>(quads >> 8),
                                      static_cast<std::uint8_t>(quads >> 16)};
            scene.add_sprite(scene.root(), dot,
                             {.position = {quads % 400, quads / 400}, .color = expected.pixels[quads]});
        }
        EXPECT_EQ(draws(scene, view, {.batching = Batching::adjacent}), batches);
        EXPECT_TRUE(same_picture(draw(scene, view, {.batching = Batching::adjacent}), expected));
    }
    EXPECT_EQ(renderer.stats().batches[1], (BatchStats{10922, Reason::capacity}));
}

TEST_F(Counts, ReorderingTwentyThousandSpritesOverFourTexturesLeavesAtMost150Draws) {
    const std::vector<Image> textures = squares(4, 16);
    Random random{2};
    for (int i = 0; i < 20000; ++i) {
        scene.add_sprite(scene.root(), random.pick(textures), {.position = random.within({0, 0}, {1264, 704})});
    }
    EXPECT_NEAR(draws(scene, {}, {.strategy = "none", .batching = Batching::adjacent}), 15000, 200);
    const std::size_t reordered = draws(scene, {}, {.strategy = "none", .batching = Batching::reorder});
    RecordProperty("draws", static_cast<int>(reordered));
    EXPECT_LE(reordered, 150);
}

TEST_F(Counts, ATightInterfaceTakesOneDrawForEachTexture) {
    for (const int side : {3, 30}) {
        const std::vector<Image> textures = squares(8, side);
        Random random{3};
        scene = Scene{images};
        for (int i = 0; i < 300; ++i) {
            scene.add_sprite(scene.root(), random.pick(textures),
                             {.position = glm::ivec2{i % 20, i / 20} * (side + 2)});
        }
        EXPECT_EQ(draws(scene, {}, {.strategy = "none", .batching = Batching::reorder}), 8);
    }
}

TEST_F(Counts, AlternatingTexturesMergeWhenApartOrOnOnePage) {
    const std::vector<Image> textures = squares(2, 8);
    Scene stacked{images};
    for (int i = 0; i < 4000; ++i) {
        scene.add_sprite(scene.root(), textures[i % 2], {.position = glm::ivec2{i % 100, i / 100} * 9});
        stacked.add_sprite(stacked.root(), textures[i % 2]);
    }
    EXPECT_EQ(draws(scene, {}, {.strategy = "none", .batching = Batching::reorder}), 2);
    EXPECT_EQ(draws(stacked, {}, {.strategy = "none", .batching = Batching::reorder}), 4000);
    EXPECT_EQ(draws(stacked, {}, {.strategy = "single", .batching = Batching::reorder}), 1);
}

TEST_F(Counts, TintsOpacitiesGlowsAndPagesShareADrawByDefault) {
    const std::vector<Image> textures = squares(12, 40);
    Random random{4};
    for (int i = 0; i < 1000; ++i) {
        scene.add_sprite(scene.root(), random.pick(textures),
                         {.color = random.color(i % 256), .blend = i % 3 == 0 ? Blend::add : Blend::normal});
    }
    const Settings small_pages{.atlas = {.page_size = 64}};
    EXPECT_EQ(draws(scene, {.size = {64, 64}}, small_pages), 1);
    EXPECT_EQ(renderer.atlases(images).describe(small_pages).pages, 12);
}

TEST_F(Counts, EachBatchSaysWhyItBegan) {
    const std::vector<Image> textures = squares(2, 8);
    for (const int i : {0, 0, 0, 1}) {
        scene.add_sprite(scene.root(), textures[i]);
    }
    scene.add_sprite(scene.root(), textures[1], {.blend = Blend::multiply});
    draw(scene, {}, {.strategy = "none", .batching = Batching::adjacent, .capacity = 2});
    EXPECT_THAT(renderer.stats().batches, ElementsAre(BatchStats{2, Reason::first}, BatchStats{1, Reason::capacity},
                                                      BatchStats{1, Reason::texture}, BatchStats{1, Reason::blend}));
    draw(scene, {}, unbatched);
    EXPECT_EQ(renderer.stats().batches[1].reason, Reason::unbatched);
}

TEST_F(Counts, SixteenInterleavedTexturesShareADrawWithSixteenSlots) {
    const std::vector<Image> textures = squares(16, 12);
    for (int i = 0; i < 160; ++i) {
        scene.add_sprite(scene.root(), textures[i % 16], {.position = {i, i % 7}, .color = {255, 255, 255, 200}});
    }
    const View view{.size = {200, 20}};
    const Bitmap reference = draw(scene, view, unbatched);
    for (const int slots : {1, 2, 8, 16}) {
        const Settings settings{.strategy = "none", .batching = Batching::adjacent, .textures = slots};
        EXPECT_EQ(draws(scene, view, settings), slots == 16 ? 1 : 160 / slots);
        EXPECT_TRUE(same_picture(draw(scene, view, settings), reference));
    }
}

TEST_F(Counts, APinnedTextureIsBoundOnceAndBreaksNoBatch) {
    const std::vector<Image> textures = squares(5, 8);
    for (int i = 1; i < 5; ++i) {
        scene.add_sprite(scene.root(), textures[i]);
        scene.add_sprite(scene.root(), textures[0]);
    }
    EXPECT_EQ(
        draws(scene, {}, {.strategy = "none", .batching = Batching::adjacent, .textures = 3, .pinned = {textures[0]}}),
        2);
    EXPECT_EQ(renderer.stats().texture_binds, 5);
}

TEST_F(Counts, OnlyQuadsThatMeetTheViewAreCounted) {
    const Image square = squares(1, 10)[0];
    Random random{5};
    std::vector<glm::vec2> places;
    for (int i = 0; i < 5000;
         ++i) {  // Runs of neighbours, so that whole blocks are in view, out of it, and across its edge.
        places.push_back(glm::round(random.within({0, 0}, {60, 60})) + glm::vec2{i / 300 * 40 - 200, 50});
        scene.add_sprite(scene.root(), square, {.position = places.back()});
    }
    scene.add_sprite(scene.root(), square, {.position = {NAN, 5}});
    scene.add_sprite(scene.root(), square, {.scale = {INFINITY, NAN}});
    draw(scene, {.size = {200, 200}});
    EXPECT_EQ(renderer.stats().quads,
              std::ranges::count_if(places, [](glm::vec2 at) { return at.x > -10 && at.x < 200; }));
}

TEST_F(Counts, TheLedgersScreensDrawAsTheWorkedExampleSays) {
    const Document ledger = open_document(ledger_path);
    Atlases& atlases = renderer.atlases(ledger.images);
    ledger.teach(atlases);
    const auto by_screen = [&](const std::string& strategy, Batching mode) {
        std::vector<std::size_t> counts(ledger.screens.size());
        std::ranges::transform(ledger.screens, counts.begin(), [&](const Screen& screen) {
            return draws(screen.scene, screen.view, {strategy, mode, ledger.atlas});
        });
        return counts;
    };
    EXPECT_THAT(by_screen("single", Batching::reorder), ElementsAre(1, 1, 1, 1, 1));
    EXPECT_THAT(by_screen("byKind", Batching::reorder), ElementsAre(3, 3, 2, 4, 3));
    EXPECT_THAT(by_screen("byTheme", Batching::reorder), ElementsAre(3, 3, 1, 3, 3));
    EXPECT_THAT(by_screen("byTheme", Batching::adjacent), ElementsAre(3, 4, 1, 3, 3));
}

TEST_F(Counts, EachFolderOfRealSpritesTakesOneDrawOnOnePage) {
    SKIP_WITHOUT_CORPUS();
    int folders = 0;
    for (const auto& folder : std::filesystem::directory_iterator{corpus() / "loose"}) {
        Document document = open_document(folder);
        const Screen& screen = document.screen();
        EXPECT_EQ(draws(screen.scene, screen.view, {.strategy = "single", .batching = Batching::adjacent}), 1);
        EXPECT_EQ(renderer.stats().quads, document.images.all().size());
        EXPECT_TRUE(same_picture(draw(screen.scene, screen.view), draw(screen.scene, screen.view, unbatched), 1));
        ++folders;
    }
    EXPECT_GE(folders, 3);
}

}  // namespace
}  // namespace test
