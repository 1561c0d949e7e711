// Batching never changes the picture.
#include <hwy/targets.h>

#include "support/gl_test.hpp"
#include "support/painter.hpp"
#include "support/random_scene.hpp"

namespace test {
namespace {

/// A textured or a solid mesh, with or without indices, or a convex polygon that runs in either direction.
Figure random_triangles(RandomScene& made) {
    Random& random = made.random;
    if (random.chance(0.3F)) {
        Polygon polygon;
        const glm::vec2 radii = random.within({8, 8}, {25, 25}) * glm::vec2{random.chance(0.5F) ? -1 : 1, 1};
        float angle = random.between(0, 1);
        while (angle < 6.2F) {
            polygon.points.push_back(radii * glm::vec2{std::cos(angle), std::sin(angle)});
            angle += random.between(0.4F, 1.7F);
        }
        return polygon;
    }
    Mesh mesh{random.chance(0.7F) ? random.pick(made.palette) : Image{}, {}};
    for (int i = 0; i < 6; ++i) {
        mesh.vertices.push_back({random.within({-25, -25}, {25, 25}), random.within({0, 0}, {1, 1})});
    }
    if (random.chance(0.5F)) {
        mesh.indices = {0, 1, 2, 2, 1, 3, 5, 4, 0};
    }
    return mesh;
}

/// Turns some of the nodes below `node` into meshes and polygons.
void scatter_triangles(RandomScene& made, Node node, float share) {
    for (const Node child : made.scene.children(node)) {
        if (made.random.chance(share)) {
            made.scene.set_figure(child, random_triangles(made));
        }
        scatter_triangles(made, child, share);
    }
}

class Picture : public GlTest {
protected:
    /// Within 1/255 for each blended layer on whole pixels; otherwise nearly all pixels within 2/255.
    static testing::AssertionResult close_enough(const Bitmap& a, const Bitmap& b, const Painting& painting,
                                                 bool whole_pixels, int per_layer = 1) {
        if (!whole_pixels) {
            return same_picture(a, b, 2, 0.999);
        }
        for (std::size_t i = 0; i < a.pixels.size(); ++i) {
            if (difference(a.pixels[i], b.pixels[i]) > per_layer * painting.layers[i]) {
                return testing::AssertionFailure()
                       << "pixel " << i << " is " << a.pixels[i] << " against " << b.pixels[i];
            }
        }
        return testing::AssertionSuccess();
    }

    void expect_one_picture(unsigned seed, const RandomScene::Options& options) {
        SCOPED_TRACE(seed);
        RandomScene made{seed, options};
        const Settings base{.atlas = {.page_size = 64, .gutter = static_cast<int>(seed % 4)},
                            .textures = seed % 3 == 2 ? 4 : 1,
                            .capacity = seed % 5 == 0 ? 7 : limits::quads_per_flush};
        renderer.atlases(made.images).learn("screen", Recording{made.scene, made.view});
        const Painting painting = paint(made.scene, made.view);
        const Bitmap reference = draw(made.scene, made.view, unbatched);
        Bitmap same_layout;
        for (const Settings& settings : all_settings(made.scene, base)) {
            SCOPED_TRACE(describe(settings));
            const Bitmap picture = draw(made.scene, made.view, settings);
            ASSERT_TRUE(close_enough(picture, reference, painting, options.whole_pixels));
            if (settings.batching == Batching::off) {
                same_layout = picture;
            } else if (settings.batching != Batching::full &&
                       settings.strategy != "auto") {  // `auto` plans for the mode.
                ASSERT_TRUE(same_picture(picture, same_layout));
            }
        }
    }

    void expect_one_picture_for_seeds(unsigned first, unsigned count) {
        for (unsigned seed = first; seed < first + count; ++seed) {
            expect_one_picture(seed, {.whole_pixels = true});
            expect_one_picture(seed, {.whole_pixels = false});
        }
    }

    void expect_as_painted(RandomScene& made, bool whole_pixels, const Settings& settings) {
        const Painting painting = paint(made.scene, made.view);
        const Bitmap picture = draw(made.scene, made.view, settings);
        // A device snaps corners to its sub-pixel grid, and may round after filtering and after tinting. The painter
        // rounds once.
        ASSERT_TRUE(whole_pixels ? close_enough(picture, painting.picture, painting, true, 2)
                                 : same_picture(picture, painting.picture, 4, 0.995));
    }
};

TEST_F(Picture, IsTheSameUnderEveryStrategyAndMode) {
    expect_one_picture_for_seeds(1, 24);
    EXPECT_EQ(gl_calls().persistent_buffers > 0, gl.ARB_buffer_storage != 0);
}

TEST_F(Picture, IsTheSameWithoutBufferStorage) {
    gl_calls() = {};
    renderer = Renderer{plain_loader};
    expect_one_picture_for_seeds(1, 12);
    RandomScene made{1, {.whole_pixels = true}};
    expect_as_painted(made, true, unbatched);
    EXPECT_EQ(gl_calls().persistent_buffers, 0);
}

TEST_F(Picture, IsTheSameWithThousandsOfOverlappingSprites) {
    expect_one_picture(30, {.nodes = 3000, .whole_pixels = true, .size = {400, 300}});
    expect_one_picture(31, {.nodes = 3000, .whole_pixels = false, .size = {800, 600}});
}

TEST_F(Picture, UnbatchedAgreesWithTheCpuPainter) {
    for (unsigned seed = 1; seed <= 40; ++seed) {
        SCOPED_TRACE(seed);
        RandomScene made{seed, {.whole_pixels = seed % 2 == 0}};
        expect_as_painted(made, seed % 2 == 0, unbatched);
    }
}

TEST_F(Picture, OfMeshesAndPolygonsAgreesWithTheCpuPainter) {
    for (unsigned seed = 1; seed <= 12; ++seed) {
        RandomScene made{seed, {.nodes = 60, .groups = true}};
        for (int frame = 0; frame < 4; ++frame) {
            SCOPED_TRACE(testing::Message() << "seed " << seed << ", frame " << frame);
            scatter_triangles(made, made.scene.root(), frame == 0 ? 0.6F : 0.1F);
            made.edit();
            ASSERT_NO_FATAL_FAILURE(expect_as_painted(made, false, unbatched));
            ASSERT_NO_FATAL_FAILURE(expect_as_painted(made, false, {}));
        }
    }
}

TEST_F(Picture, FollowsEveryKindOfEdit) {
    for (unsigned seed = 1; seed <= 4; ++seed) {
        RandomScene made{seed, {.nodes = 100 + 150 * static_cast<int>(seed), .whole_pixels = true}};
        const std::vector<Settings> settings = all_settings(made.scene, {.atlas = {.page_size = 64}});
        for (int frame = 0; frame < 60; ++frame) {
            SCOPED_TRACE(testing::Message() << "seed " << seed << ", frame " << frame);
            for (int edits = made.random.below(5); edits > 0; --edits) {
                made.edit();
            }
            ASSERT_NO_FATAL_FAILURE(expect_as_painted(made, true, made.random.pick(settings)));
        }
    }
}

TEST_F(Picture, WithClipsAndSortedStaticAndCachedGroupsFollowsEveryKindOfEdit) {
    for (unsigned seed = 1; seed <= 12; ++seed) {
        const bool whole_pixels = seed % 4 != 0;
        RandomScene made{seed, {.nodes = 40 * static_cast<int>(seed), .whole_pixels = whole_pixels, .groups = true}};
        const std::vector<Settings> settings = all_settings(made.scene);
        for (int frame = 0; frame < 50; ++frame) {
            SCOPED_TRACE(testing::Message() << "seed " << seed << ", frame " << frame);
            for (int edits = made.random.below(5); edits > 0; --edits) {
                made.edit();
            }
            *made.view.camera.center += glm::round(made.random.within({-2, -2}, {2, 2}));
            ASSERT_NO_FATAL_FAILURE(expect_as_painted(
                made, whole_pixels, made.random.chance(0.8F) ? Settings{} : made.random.pick(settings)));
        }
    }
}

TEST_F(Picture, OfEveryKindOfNodeEqualsThePlainOneFrameAfterFrame) {
    Renderer plain{counting_loader, unbatched};
    for (unsigned seed = 1; seed <= 4; ++seed) {
        RandomScene made{seed,
                         {.nodes = 60 * static_cast<int>(seed), .whole_pixels = true, .groups = true, .figures = true}};
        Atlases& atlases = renderer.atlases(made.images);
        const std::vector<Settings> settings = all_settings(made.scene);
        for (int frame = 0; frame < 60; ++frame) {
            const Settings chosen = made.random.chance(0.8F) ? Settings{} : made.random.pick(settings);
            SCOPED_TRACE(testing::Message() << "seed " << seed << ", frame " << frame << ", " << describe(chosen));
            for (int edits = made.random.below(5); edits > 0; --edits) {
                made.edit();
            }
            const Recording recording{made.scene, made.view};
            const std::size_t drawn = draws(made.scene, made.view, chosen);
            ASSERT_EQ(atlases.count(recording, chosen).draw_calls, drawn - renderer.stats().refresh_draws);
            const Bitmap picture = draw(made.scene, made.view, chosen);
            ASSERT_TRUE(same_picture(picture, plain.snapshot(made.scene, made.view), 4));
            ASSERT_TRUE(same_picture(picture, renderer.snapshot(recording, chosen)));
        }
    }
}

TEST_F(Picture, IsRightWithEveryVectorInstructionSetOfThisMachine) {
    const std::vector<std::int64_t> targets = hwy::SupportedAndGeneratedTargets();
    EXPECT_NE(targets.back() & (HWY_SCALAR | HWY_EMU128), 0);
    for (const std::int64_t target : targets) {
        SCOPED_TRACE(hwy::TargetName(target));
        hwy::SetSupportedTargetsForTest(target);
        expect_one_picture_for_seeds(50, 2);
        expect_one_picture(30, {.nodes = 1500, .whole_pixels = true, .size = {400, 300}});
        for (const bool whole_pixels : {true, false}) {
            RandomScene made{7, {.whole_pixels = whole_pixels, .groups = true}};
            for (int frame = 0; frame < 10; ++frame) {
                made.edit();
                expect_as_painted(made, whole_pixels, {});
            }
        }
        Scene crowd{images};
        Random random{1};
        for (int i = 0; i < 300; ++i) {
            crowd.add(crowd.root(), Rectangle{random.within({20, 20}, {150, 40})},
                      {.position = random.within({-20, -20}, {180, 90}), .color = random.color()});
        }
        const Bitmap whole = draw(crowd, {.size = {200, 100}}, unbatched);
        EXPECT_TRUE(same_picture(draw(crowd, {.size = {200, 100}}), whole));
        EXPECT_LT(renderer.stats().quads, 200);
    }
    hwy::SetSupportedTargetsForTest(0);
}

}  // namespace
}  // namespace test
