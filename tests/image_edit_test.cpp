// Editing an image costs that image, and the picture follows.

#include "support/gl_test.hpp"
#include "support/minimal_device.hpp"
#include "support/pictures.hpp"
#include "support/workspace.hpp"

namespace test {
namespace {

class ImageEdits : public GlTest {
protected:
    /// Draws with the renderer that has seen every edit, and checks that against one that has seen none.
    FrameStats frame() {
        const Bitmap picture = renderer.snapshot(scene, view);
        EXPECT_TRUE(same_picture(picture, Renderer{counting_loader, renderer.settings()}.snapshot(scene, view), 2));
        return renderer.stats();
    }
    Image add_block(glm::ivec2 size, ImageOptions options = {}) {
        return images.add({size, random.color()}, std::move(options));
    }

    Random random{1};
    Scene scene{images};
    View view{.size = {128, 128}};
};

TEST_F(ImageEdits, AmongThousandsOneEditUploadsOneCellAndOneRecord) {
    for (const char* strategy : {"none", "auto"}) {
        renderer.settings().strategy = strategy;
        std::vector<Image> all(3000);
        std::ranges::generate(all, [&] { return add_block({8, 8}); });
        scene.add_sprite(scene.root(), all[0]);
        frame();
        const auto expect_cost = [&](std::size_t texels) {
            const FrameStats stats = frame();
            EXPECT_LE(stats.texture_bytes, texels * sizeof(Color)) << strategy;
            EXPECT_LE(stats.table_bytes, 2048) << strategy;
        };
        scene.add_sprite(scene.root(), add_block({20, 20}), {.position = {30, 0}});
        expect_cost(std::size_t{22} * 22);
        images.replace(all[0], {{30, 30}, red});
        expect_cost(std::size_t{32} * 32);
        images.remove(all[1]);
        expect_cost(0);
    }
}

TEST_F(ImageEdits, StreamingNeverUploadsAnImageTwiceOrGrowsALargeArray) {
    Atlases& atlases = renderer.atlases(images);
    const Node sprite = scene.add_sprite(scene.root(), add_block({500, 500}));
    renderer.render(scene, view);
    std::vector<Image> all;
    for (int i = 0; i < 70; ++i) {
        scene.set_image(sprite, all.emplace_back(add_block({500, 500})));
        ASSERT_EQ(renderer.render(scene, view).texture_bytes, std::size_t{502} * 502 * sizeof(Color)) << i;
        ASSERT_LE(atlases.resident_bytes(Recording{scene, view}, {}), 48 << 20);
    }
    EXPECT_GE(atlases.describe({}).bytes, 70 << 20);
    for (const Image image : all) {
        scene.set_image(sprite, image);
        ASSERT_EQ(renderer.snapshot(scene, view).at(5, 5), images.bitmap(image).at(0, 0));
    }
    for (const Image image : std::span{all}.first(all.size() - 1)) {
        images.remove(image);
        ASSERT_LE(renderer.render(scene, view).texture_bytes, std::size_t{3} * 502 * 502 * sizeof(Color));
    }
    frame();
    EXPECT_LE(atlases.describe({}).bytes, 16 << 20);
}

TEST_F(ImageEdits, UpdatingAPartUploadsOnlyThatPart) {
    const Image fog = add_block({1024, 1024});
    scene.add_sprite(scene.root(), fog);
    frame();
    for (int step = 1; step < 5; ++step) {
        images.update(fog, {step, 9}, {{1, 1}, transparent});
        EXPECT_EQ(frame().texture_bytes, sizeof(Color));
    }
    images.update(fog, {0, 0}, {{2, 3}, red});
    images.update(fog, {50, 50}, {{4, 4}, blue});
    EXPECT_EQ(frame().texture_bytes, (3 * 4 + 4 * 4) * sizeof(Color)) << "a corner takes its gutters along";
    EXPECT_EQ(images.bitmap(fog).at(1, 9), transparent);
    EXPECT_EQ(images.bitmap(fog).at(53, 53), blue);
}

TEST_F(ImageEdits, UpdatesGiveWhatReplacingGivesWhereverTheImageLies) {
    for (const Settings& settings : {Settings{}, unbatched, Settings{.atlas = {.page_size = 64, .gutter = 0}},
                                     Settings{.atlas = {.gutter = 7, .mipmaps = 2}}}) {
        Images edited;
        Images replaced;
        std::array scenes{Scene{edited}, Scene{replaced}};
        std::vector<Bitmap> bitmaps;
        for (int i = 0; i < 12; ++i) {  // Tall, wide, trimmed and duplicate ones.
            bitmaps.push_back(i % 4 == 3 ? bitmaps.back()
                                         : random_bitmap(random, {9 + random.below(20), 9 + random.below(20)}));
            const NodeOptions options{.position = glm::vec2{i % 4 * 32, i / 4 * 40} + glm::vec2{0.25F, 0.5F}};
            scenes[0].add_sprite(scenes[0].root(), edited.add(bitmaps.back()), options);
            scenes[1].add_sprite(scenes[1].root(), replaced.add(bitmaps.back()), options);
        }
        for (int step = 0; step < 60; ++step) {
            for (int edits = random.below(4); edits > 0; --edits) {
                const int index = random.below(12);
                Bitmap& whole = bitmaps[index];
                const Bitmap part{{1 + random.below(4), 1 + random.below(4)}, random.color(random.below(3) * 127)};
                const glm::ivec2 at{random.below(whole.size.x - part.size.x + 1),
                                    random.below(whole.size.y - part.size.y + 1)};
                for (int y = 0; y < part.size.y; ++y) {
                    std::fill_n(&whole.at(at.x, at.y + y), part.size.x, part.pixels[0]);
                }
                edited.update(edited.all()[index], at, part);
                replaced.replace(replaced.all()[index], whole);
                ASSERT_EQ(edited.bitmap(edited.all()[index]), whole);
            }
            ASSERT_TRUE(same_picture(draw(scenes[0], view, settings), draw(scenes[1], view, settings), 2)) << step;
        }
    }
}

TEST_F(ImageEdits, AnUpdateOutsideTheTrimMovesEveryPixelOfACellThatKeepsItsSize) {
    renderer.settings().atlas.mipmaps = 2;
    Bitmap framed{{16, 16}, transparent};
    for (int i = 0; i < 14 * 14; ++i) {
        framed.at(1 + i % 14, 1 + i / 14) = random.color();
    }
    const Image image = images.add(framed);
    scene.add_sprite(scene.root(), image, {.position = {40, 40}});
    frame();
    images.update(image, {0, 0}, {{1, 1}, red});
    frame();
}

TEST_F(ImageEdits, ImagesWithPagesOfTheirOwnKeepTheirTexturesWhenSeveralAreUpdatedAtOnce) {
    renderer.settings().strategy = "none";
    const std::array all{add_block({30, 30}), add_block({50, 20})};
    std::ranges::for_each(all, [&](Image image) { scene.add_sprite(scene.root(), image); });
    frame();
    std::ranges::for_each(all, [&](Image image) { images.update(image, {2, 2}, {{1, 1}, red}); });
    const std::size_t allocations_before = gl_calls().texture_allocations;
    renderer.render(scene, view);
    EXPECT_EQ(gl_calls().texture_allocations, allocations_before);
    frame();
}

TEST_F(ImageEdits, RemovingImagesFromAPlannedAtlasNeverUploadsAllTheRest) {
    std::vector<Image> all(600);
    std::ranges::generate(all, [&] { return add_block({random.between(40, 80), random.between(40, 80)}); });
    renderer.settings().atlas.page_size = 512;
    scene.add_sprite(scene.root(), add_block({8, 8}));
    Atlases& atlases = renderer.atlases(images);
    atlases.learn("screen", Recording{scene, view});
    renderer.render(scene, view);
    while (all.size() > 50) {
        const auto doomed = all.begin() + random.below(static_cast<int>(all.size()));
        images.remove(*doomed);
        all.erase(doomed);
        ASSERT_LE(renderer.render(scene, view).texture_bytes, 300'000) << all.size();
        atlases.settle();
    }
}

TEST_F(ImageEdits, AnUpdateLeavesSnapshotsAloneAndKeepsLight) {
    const Image image = images.add({{8, 8}, red}, {"flag"});
    scene.add_sprite(scene.root(), image);
    const Explanation before{Recording{scene, view}, {}, renderer.atlases(images)};
    Bitmap light{{1, 1}, {0, 90, 0, 0}};
    light.premultiplied = true;
    for (int x = 0; x < 4; ++x) {
        images.update(image, {x, 0}, light);
        frame();
    }
    EXPECT_EQ(count_of(before.picture_of(0), red), 100);
    EXPECT_EQ(count_of(draw(scene, view), light.pixels[0]), 4);

    EXPECT_THAT(error_of([&] {
                    images.update(image, {7, 0}, {{2, 1}, red});
                }),
                AllOf(HasSubstr("flag"), HasSubstr("does not fit")));
    EXPECT_THROW(images.update(image, {-1, 0}, light), Error);
    EXPECT_THROW(images.update(image, {INT_MAX, 0}, light), Error);
    EXPECT_THROW(images.update(images.add_target({4, 4}), {0, 0}, light), Error);
}

TEST_F(ImageEdits, ANewImageUpdatesOnlyItsOwnMipmaps) {
    Renderer device{minimal_loader, {.atlas = {.mipmaps = 3}}};
    const auto add = [&](int place) {
        scene.add_sprite(scene.root(), images.add(random_bitmap(random, {40, 40})),
                         {.position = {place % 16 * 8, place / 16 * 8}, .scale = {0.17F, 0.17F}});
    };
    for (int place = 0; place < 100; ++place) {
        add(place);
    }
    device.snapshot(scene, view);
    costly_calls() = {};
    for (int place = 100; place < 140; ++place) {
        add(place);
        device.snapshot(scene, view);
    }
    EXPECT_EQ(costly_calls().mipmap_generations, 0);
    EXPECT_TRUE(same_picture(device.snapshot(scene, view), draw(scene, view, device.settings()), 3));
}

TEST_F(ImageEdits, AMinifiedImageLooksTheSameWhereverItIsPlaced) {
    renderer.settings().atlas = {.page_size = 128, .mipmaps = 2};
    for (int i = 0; i < 30; ++i) {
        const Image image = images.add(random_bitmap(random, {6 + random.below(30), 6 + random.below(30)}));
        scene.add_sprite(scene.root(), image, {.position = {i % 6 * 20, i / 6 * 20}, .scale = {0.5F, 0.5F}});
        frame();
    }
}

TEST_F(ImageEdits, AStrategyOutlivesTheLastImageOfItsTag) {
    scene.add_sprite(scene.root(), add_block({4, 4}));
    const Image tagged = add_block({4, 4}, {.tags = {{"kind", "icon"}}});
    EXPECT_EQ(draws(scene, view, {.strategy = "byKind"}), 1);
    images.remove(tagged);
    EXPECT_EQ(draws(scene, view, {.strategy = "byKind"}), 1);
}

TEST_F(ImageEdits, ArraysOfVeryDifferentPagesTakeAtMostTwiceTheirMemoryInAFewDraws) {
    scene.add_sprite(scene.root(), add_block({1920, 1080}, {.tags = {{"folder", "backdrops"}}}));
    view.size = {640, 400};
    for (int i = 0; i < 600; ++i) {
        scene.add_sprite(
            scene.root(),
            add_block({16 + random.below(48), 16 + random.below(48)}, {.tags = {{"folder", std::to_string(i % 200)}}}),
            {.position = {i % 30 * 21, i / 30 * 20}, .scale = {0.25F, 0.25F}});
    }
    Atlases& atlases = renderer.atlases(images);
    const Settings by_folder{.strategy = "byFolder"};
    EXPECT_LE(atlases.describe(by_folder).bytes, 2 * atlases.describe({"byFolder", Batching::reorder}).bytes);
    EXPECT_LE(draws(scene, view, by_folder), 5);
    EXPECT_TRUE(same_picture(draw(scene, view, by_folder), draw(scene, view, unbatched), 2));
}

TEST_F(ImageEdits, AReplacedTargetIsResizedAndShowsItsBitmapUntilItIsDrawnOver) {
    const Image target = images.add_target({4, 4});
    scene.add_sprite(scene.root(), target);
    Canvas canvas{images};
    renderer.render_to(target, canvas, {.background = green});
    EXPECT_EQ(count_of(draw(scene, view), green), 16);

    images.replace(target, {{10, 6}, red});
    EXPECT_EQ(count_of(draw(scene, view), red), 60);
    canvas.draw(Rectangle{{10, 1}}, {0, 0}, {.color = blue});
    renderer.render_to(target, canvas, {.background = std::nullopt});
    EXPECT_EQ(count_of(draw(scene, view), red), 50);
    EXPECT_EQ(count_of(draw(scene, view), blue), 10);
    EXPECT_EQ(renderer.render_to(target, canvas).quads, 0) << "drawing a canvas into a target clears the canvas";
}

TEST_F(ImageEdits, ManyTargetsLeaveAScenesBuffersAlone) {
    scene.add_sprite(scene.add_group(scene.root(), {.is_static = true}), add_block({4, 4}));
    frame();
    const Image target = images.add_target({4, 4});
    const Scene other{images};
    for (int i = 0; i < 600; ++i) {
        renderer.render_to(target, other);
    }
    EXPECT_EQ(frame().uploaded_bytes, 0);
}

}  // namespace
}  // namespace test
