#include <bit>
#include <glm/geometric.hpp>

#include "support/pictures.hpp"
#include "support/workspace.hpp"

namespace test {
namespace {

/// A few sprites crowded into a small view. They are translucent, so none hides another.
struct Heap {
    Images images;
    std::vector<Image> palette;
    Scene scene{images};
    View view{.size = {64, 64}};

    explicit Heap(int kinds) {
        for (int i = 0; i < kinds; ++i) {
            const Color color{static_cast<std::uint8_t>(40 * i), 9, 9, 128};
            palette.push_back(images.add({{10, 10}, color}, {std::to_string(i)}));
        }
    }

    void add(int kind, glm::vec2 position) { scene.add_sprite(scene.root(), palette[kind], {.position = position}); }

    Explanation explained(const Settings& settings) const {
        Atlases atlases{images};
        return {Recording{scene, view}, settings, atlases};
    }
};

bool share_area(const std::array<glm::vec2, 4>& a, const std::array<glm::vec2, 4>& b) {
    for (const glm::vec2 side : {a[1] - a[0], a[2] - a[1], b[1] - b[0], b[2] - b[1]}) {
        const auto depth = [&](glm::vec2 point) { return glm::dot(point, glm::vec2{-side.y, side.x}); };
        const auto [a_low, a_high] = std::ranges::minmax(a, {}, depth);
        const auto [b_low, b_high] = std::ranges::minmax(b, {}, depth);
        if (depth(a_high) <= depth(b_low) || depth(b_high) <= depth(a_low)) {
            return false;
        }
    }
    return true;
}

/// Tries every way to cut every lawful order into draws. Each image is a texture.
std::size_t fewest_draws_by_brute_force(const Heap& heap, const Explanation& explanation) {
    const Settings& settings = explanation.settings();
    const Recording& frame = explanation.frame();
    const unsigned all = (1U << frame.quads()) - 1;
    const int free_slots = settings.textures - static_cast<int>(settings.pinned.size());
    std::vector<unsigned> under(all + 1);  // By set of quads, as are the next two.
    std::vector<unsigned> textures(all + 1);
    std::vector<unsigned> blends(all + 1);
    for (unsigned quad = 0; quad < frame.quads(); ++quad) {
        const unsigned one = 1U << quad;
        for (unsigned earlier = 0; earlier < quad; ++earlier) {
            under[one] |= share_area(explanation.corners(earlier), explanation.corners(quad)) ? 1U << earlier : 0;
        }
        const Blend blend = heap.scene.options(frame.node(quad)).blend;
        blends[one] = blend == Blend::add && settings.batching.fold_additive ? 1 : 1U << static_cast<int>(blend);
        textures[one] = std::ranges::count(settings.pinned, frame.image(quad)) != 0 ? 0 : 1U << frame.image(quad).index;
        for (unsigned others = 1; others < one; ++others) {
            under[one | others] = under[one] | under[others];
            textures[one | others] = textures[one] | textures[others];
            blends[one | others] = blends[one] | blends[others];
        }
    }
    std::vector<std::size_t> fewest(all + 1, frame.quads());
    fewest[0] = 0;
    for (unsigned done = 1; done <= all; ++done) {
        for (unsigned last = (under[done] & ~done) == 0 ? done : 0; last != 0; last = (last - 1) & done) {
            if (std::has_single_bit(blends[last]) && std::popcount(textures[last]) <= free_slots &&
                std::popcount(last) <= settings.capacity) {
                fewest[done] = std::min(fewest[done], fewest[done & ~last] + 1);
            }
        }
    }
    return fewest[all];
}

TEST(LowerBound, NeverExceedsTheBestOrderFoundByBruteForceAndMostlyEqualsIt) {
    constexpr int scenes = 3000;
    int reached = 0;
    for (int seed = 0; seed < scenes; ++seed) {
        Random random{static_cast<unsigned>(seed)};
        Heap heap{2 + random.below(4)};
        const bool turned = random.chance(0.4F);
        const bool blended = random.chance(0.4F);
        const float spread = random.between(15, 50);
        for (int count = 4 + random.below(8); count > 0; --count) {
            heap.scene.add_sprite(heap.scene.root(), random.pick(heap.palette),
                                  {.position = glm::round(random.within({8, 8}, {spread, spread})),
                                   .rotation = turned ? random.between(0, 6) : 0,
                                   .blend = static_cast<Blend>(blended ? random.below(3) : 0)});
        }
        Settings settings{.strategy = "none", .batching = random.pick(batching_modes)};
        settings.textures = random.chance(0.5F) ? 1 : 2 + random.below(2);
        settings.capacity = random.chance(0.8F) ? 100 : 1 + random.below(4);
        settings.pinned.assign(settings.textures > 1 && random.chance(0.4F) ? 1 : 0, heap.palette[0]);

        const Explanation explanation = heap.explained(settings);
        const std::size_t best = fewest_draws_by_brute_force(heap, explanation);
        ASSERT_LE(explanation.lower_bound(), best) << "seed " << seed;
        ASSERT_LE(best, explanation.counts().draw_calls) << "seed " << seed;
        reached += explanation.lower_bound() == best ? 1 : 0;
    }
    RecordProperty("reached", reached);
    EXPECT_GE(reached, scenes * 9 / 10);
}

TEST(LowerBound, IsReachedOnTheLedger) {
    const Document ledger = open_document(ledger_path);
    Atlases atlases{ledger.images};
    ledger.teach(atlases);
    std::vector<std::size_t> bounds;
    for (const StrategyCost& strategy :
         compare(ledger, atlases, {.batching = Batching::reorder, .atlas = ledger.atlas}).strategies) {
        bounds.push_back(strategy.lower_bound);
        for (const ScreenCost& screen : strategy.screens) {
            EXPECT_EQ(screen.lower_bound, screen.counts.draw_calls) << strategy.id << ' ' << screen.id;
        }
    }
    EXPECT_THAT(bounds, testing::ElementsAre(21, 5, 15, 13, 5));
}

TEST(LowerBound, CountsEveryChangeInAStackAndNoneBetweenSpritesThatOnlyTouch) {
    Heap stacked{2};
    Heap touching{2};
    touching.view.size.x = 16000;
    for (int i = 0; i < 1600; ++i) {
        stacked.add(i % 2, {5, 5});
        touching.add(i % 2, {10 * i, 5});
    }
    EXPECT_EQ(stacked.explained({"none", Batching::reorder}).lower_bound(), 1600);
    EXPECT_EQ(touching.explained({"none", Batching::adjacent}).lower_bound(), 2);
}

TEST(LowerBound, SeesThatTwoMaterialsStackedBothWaysTakeThreeDraws) {
    Heap heap{2};
    heap.add(0, {0, 0});
    heap.add(1, {2, 2});
    heap.add(1, {30, 30});
    heap.add(0, {32, 32});
    EXPECT_EQ(heap.explained({"none", Batching::reorder}).lower_bound(), 3);
}

TEST(LowerBound, StaysWithinHalfOfTheCountInACrowd) {
    Random random{7};
    Heap crowd{4};
    crowd.view.size = {640, 360};
    for (int i = 0; i < 20000; ++i) {
        crowd.add(random.below(4), random.within({0, 0}, {630, 350}));
    }
    const Explanation explanation = crowd.explained({"none", Batching::reorder});
    EXPECT_LE(explanation.lower_bound(), explanation.counts().draw_calls);
    EXPECT_GE(2 * explanation.lower_bound(), explanation.counts().draw_calls);
}

}  // namespace
}  // namespace test
