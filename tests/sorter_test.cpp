#include <gtest/gtest.h>

#include <numeric>

#include "batch/draw_planner.hpp"
#include "frame/pass_copy.hpp"
#include "frame/recording_state.hpp"
#include "support/random_scene.hpp"

namespace test {
namespace {

/// A random frame in which each image is a texture.
struct Planned {
    RandomScene made;
    Recording recording{made.scene, made.view};
    const Pass& pass = Access::pass(recording);
    std::vector<std::uint32_t> textures = std::vector<std::uint32_t>(made.palette.size());
    DrawPlanner planner;

    Planned(int seed, int nodes) : made{static_cast<unsigned>(seed), {.nodes = nodes, .size = {640, 480}}} {
        std::iota(textures.begin(), textures.end(), 0);
    }

    const DrawPlan& plan_with(DrawPlanner& used, const Settings& settings) const {
        return used.plan(pass, settings, Access::impl(recording.images())->entries(), {textures, textures.size()});
    }
    const DrawPlan& plan(const Settings& settings) { return plan_with(planner, settings); }
};

TEST(Sorter, NeverMovesAQuadAcrossOneThatItOverlaps) {
    for (int seed = 0; seed < 24; ++seed) {
        Planned planned{seed, seed % 2 == 0 ? 300 : 2500};
        const DrawPlan& plan =
            planned.plan({.batching = Batching::reorder, .textures = 1 + seed % 3, .capacity = 1000});
        const std::vector<std::uint32_t> order = quad_numbers(planned.pass, plan.spans);
        ASSERT_TRUE(std::ranges::is_permutation(order, quad_numbers(planned.pass, planned.pass.spans)));
        ASSERT_FALSE(std::ranges::is_sorted(order));
        std::vector<PixelBox> boxes;
        pixel_boxes(planned.pass, boxes);
        for (std::size_t later = 0; later < order.size(); ++later) {
            for (const std::uint32_t earlier : std::span{order}.first(later)) {
                ASSERT_FALSE(earlier > order[later] && boxes[earlier].overlaps(boxes[order[later]])) << seed;
            }
        }
    }
}

TEST(Sorter, NeverTakesMoreDrawsThanMergingNeighbours) {
    for (int seed = 0; seed < 200; ++seed) {
        Planned planned{seed, 2 + seed};
        const std::size_t adjacent = planned.plan({.batching = Batching::adjacent}).counts.draw_calls;
        EXPECT_LE(planned.plan({.batching = Batching::reorder}).counts.draw_calls, adjacent) << seed;
    }
}

TEST(Batcher, CoversEveryQuadOnceWithBatchesThatHoldItsMaterial) {
    for (int seed = 0; seed < 60; ++seed) {
        Planned planned{seed, 200};
        Settings settings{.batching = batching_modes[seed % 4], .textures = 1 + seed % 5, .capacity = 1 + seed};
        settings.batching.occlude = false;
        if (settings.textures > 2) {
            settings.pinned = {planned.made.palette[3]};
        }
        const DrawPlan& plan = planned.plan(settings);
        const BatchRules& rules = plan.rules;
        const std::vector<std::uint32_t> order = quad_numbers(planned.pass, plan.spans);
        std::uint32_t next = 0;
        for (const Batch& batch : plan.batches) {
            ASSERT_EQ(batch.first, std::exchange(next, next + batch.count));
            ASSERT_TRUE(batch.count >= 1 && batch.count <= rules.capacity && batch.texture_count <= rules.slots);
            for (const std::uint32_t quad : std::span{order}.subspan(batch.first, batch.count)) {
                const std::uint32_t flags = (*planned.pass.quads)[quad].style.flags;
                ASSERT_EQ(std::ranges::count(plan.textures_of(batch), quad_flags::image(flags)), 1);
                ASSERT_EQ(batch.blend, blend_state(quad_flags::blend(flags), rules.switches));
            }
        }
        EXPECT_EQ(next, planned.recording.quads());
    }
}

TEST(DrawPlanner, DoesNotDependOnEarlierFrames) {
    Planned small{1, 100};
    Planned large{2, 3000};
    const FrameCounts first = small.plan({.batching = Batching::reorder}).counts;
    large.plan_with(small.planner, {.textures = 3, .capacity = 50});
    EXPECT_EQ(small.plan({.batching = Batching::reorder}).counts, first);
}

}  // namespace
}  // namespace test
