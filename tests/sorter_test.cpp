#include <gtest/gtest.h>

#include <numeric>

#include "batch/frame_planner.hpp"
#include "frame/recorded_frame.hpp"
#include "support/random_scene.hpp"

namespace test {
namespace {

/// A random frame in which each image is a texture.
struct Planned {
    RandomScene made;
    Recording recording{made.scene, made.view};
    const Frame& frame = recording.data()->frame;
    std::vector<std::uint32_t> textures = std::vector<std::uint32_t>(made.palette.size());
    FramePlanner planner;

    Planned(unsigned seed, int nodes) : made{seed, {.nodes = nodes, .size = {640, 480}}} {
        std::iota(textures.begin(), textures.end(), 0);
    }

    const DrawPlan& plan(const BatchRules& rules) { return planner.plan(frame, {textures, textures.size()}, rules); }
};

TEST(Sorter, NeverMovesAQuadAcrossOneThatItOverlaps) {
    for (unsigned seed = 0; seed < 24; ++seed) {
        Planned planned{seed, seed % 2 == 0 ? 300 : 2500};
        const DrawPlan& plan = planned.plan({Batching::reorder, 1000, 1 + seed % 3});
        const std::vector<std::uint32_t> order = rows_of(plan.pieces);
        ASSERT_TRUE(std::ranges::is_permutation(order, rows_of(planned.frame.pieces)));
        ASSERT_FALSE(std::ranges::is_sorted(order));
        std::vector<PixelBox> boxes;
        pixel_boxes(planned.frame, boxes);
        for (std::size_t later = 0; later < order.size(); ++later) {
            for (const std::uint32_t earlier : std::span{order}.first(later)) {
                ASSERT_FALSE(earlier > order[later] && boxes[earlier].overlaps(boxes[order[later]])) << seed;
            }
        }
    }
}

TEST(Sorter, NeverTakesMoreDrawsThanMergingNeighbours) {
    for (unsigned seed = 0; seed < 200; ++seed) {
        Planned planned{seed, 2 + static_cast<int>(seed)};
        const std::size_t adjacent = planned.plan({Batching::adjacent}).counts.draw_calls;
        EXPECT_LE(planned.plan({Batching::reorder}).counts.draw_calls, adjacent) << seed;
    }
}

TEST(Batcher, CoversEveryQuadOnceWithBatchesThatHoldItsMaterial) {
    for (unsigned seed = 0; seed < 60; ++seed) {
        Planned planned{seed, 200};
        BatchRules rules{batching_modes[seed % 4], 1 + seed, 1 + seed % 5};
        rules.switches.occlude = false;
        if (rules.slots > 2) {
            rules.pinned = {3};
        }
        const DrawPlan& plan = planned.plan(rules);
        const std::vector<std::uint32_t> order = rows_of(plan.pieces);
        std::uint32_t next = 0;
        for (const Batch& batch : plan.batches) {
            ASSERT_EQ(batch.first, std::exchange(next, next + batch.count));
            ASSERT_TRUE(batch.count >= 1 && batch.count <= rules.capacity && batch.texture_count <= rules.slots);
            for (const std::uint32_t row : std::span{order}.subspan(batch.first, batch.count)) {
                const std::uint32_t shown = planned.recording.data()->quads.look[row];
                ASSERT_EQ(std::ranges::count(plan.textures_of(batch), look::image(shown)), 1);
                ASSERT_EQ(batch.blend, blend_state(look::blend(shown), rules.switches));
            }
        }
        EXPECT_EQ(next, planned.recording.quads());
    }
}

TEST(FramePlanner, DoesNotDependOnEarlierFrames) {
    Planned small{1, 100};
    Planned large{2, 3000};
    const FrameCounts first = small.plan({Batching::reorder}).counts;
    small.planner.plan(large.frame, {large.textures, large.textures.size()}, {Batching::full, 50, 3});
    EXPECT_EQ(small.plan({Batching::reorder}).counts, first);
}

}  // namespace
}  // namespace test
