// The `auto` strategy, on made-up games whose best split is known.
#include <set>

#include "atlas/strategy/layout_cache.hpp"
#include "base/access.hpp"
#include "formats/export/manifest.hpp"
#include "support/pictures.hpp"
#include "support/workspace.hpp"

namespace test {
namespace {

struct GameShape {
    unsigned seed = 1;
    int levels = 12;
    int own = 40;     ///< Images of each level.
    int shared = 20;  ///< Images of all levels.
    int screens = 3;  ///< Of each level.
    int shown = 26;   ///< Own images on a screen; it shows half as many shared ones.
    bool overlapping = false;
};

/// Each level about fills a page, and the shared images fit another. The tags "kind" and "theme" are at random;
/// "level" is the truth, which `auto` is not told.
Document made_up_game(const GameShape& shape) {
    Random random{shape.seed};
    const auto shuffle = [&](auto& items) {
        for (int i = static_cast<int>(items.size()); i > 1; --i) {
            std::swap(items[i - 1], items[random.below(i)]);
        }
    };
    Document game;
    game.atlas.page_size = 128;
    game.strategies = {{"byKind", Strategy::Kind::tag, "kind"}, {"byTheme", Strategy::Kind::tag, "theme"}};
    std::vector<int> owners(shape.levels * shape.own + shape.shared);
    for (int i = 0; i < std::ssize(owners); ++i) {
        owners[i] = std::min(i / shape.own, shape.levels);
    }
    shuffle(owners);
    const int side = static_cast<int>(std::sqrt(0.8 * 128 * 128 / shape.own)) - 2;
    std::vector<std::vector<Image>> sets(shape.levels + 1);
    for (int i = 0; const int owner : owners) {
        const Color color{static_cast<std::uint8_t>(i), static_cast<std::uint8_t>(i >> 8), 0};
        const Tags tags{{"kind", std::to_string(random.below(6))},
                        {"theme", std::to_string(random.below(4))},
                        {"level", std::to_string(owner)}};
        const glm::ivec2 size{side - 3 + random.below(7), side - 3 + random.below(7)};
        sets[owner].push_back(game.images.add({size, color}, {.name = std::to_string(i++), .tags = tags}));
    }
    for (int screen = 0; screen < shape.levels * shape.screens; ++screen) {
        std::vector<Image>& own = sets[screen / shape.screens];
        shuffle(own);
        shuffle(sets.back());
        std::vector<Image> shown{own.begin(), own.begin() + shape.shown};
        shown.insert(shown.end(), sets.back().begin(), sets.back().begin() + shape.shown / 2);
        shuffle(shown);
        Scene& scene = game.screens.emplace_back(Screen{std::to_string(screen), Scene{game.images}}).scene;
        for (int i = 0; i < std::ssize(shown); ++i) {
            const glm::vec2 apart{i % 20 * 32, i / 20 * 32};
            scene.add_sprite(scene.root(), shown[i],
                             {.position = shape.overlapping ? random.within({0, 0}, {120, 120}) : apart});
        }
    }
    return game;
}

std::size_t draws_over_screens(const Document& game, Atlases& atlases, const Settings& settings) {
    std::size_t draws = 0;
    for (const Screen& screen : game.screens) {
        draws += atlases.count({screen.scene, screen.view}, settings).draw_calls;
    }
    return draws;
}

/// By strategy, the draws over all screens.
std::map<std::string, std::size_t> draws_by_strategy(const Document& game, Settings settings) {
    Atlases atlases{game.images};
    game.teach(atlases);
    settings.atlas = game.atlas;
    std::map<std::string, std::size_t> draws;
    for (const Strategy& strategy : std::vector{atlases.strategies()}) {
        settings.strategy = strategy.id;
        draws[strategy.id] = draws_over_screens(game, atlases, settings);
    }
    return draws;
}

std::size_t draws_of_the_true_split(const Document& game) {
    Atlases atlases{game.images};
    return draws_over_screens(game, atlases,
                              {.strategy = "byLevel", .batching = Batching::reorder, .atlas = game.atlas});
}

Layout planned(const Document& game, Batching mode = Batching::reorder) {
    Atlases atlases{game.images};
    game.teach(atlases);
    return *Access::impl(atlases)->layout({.batching = mode, .atlas = game.atlas}).layout;
}

void add_screen_of(Document& game, const std::vector<Image>& shown, double weight) {
    Scene scene{game.images};
    for (std::size_t i = 0; i < shown.size(); ++i) {
        scene.add_sprite(scene.root(), shown[i], {.position = {40 * (i % 30), 40 * (i / 30)}});
    }
    game.screens.push_back({"extra" + std::to_string(game.screens.size()), std::move(scene), {}, weight});
}

TEST(Planner, ComesWithinATenthOfTheBestSplitAndUnderHalfOfTheBestTag) {
    for (const GameShape& shape :
         {GameShape{.seed = 1, .screens = 1, .shown = 40}, GameShape{.seed = 2},
          GameShape{.seed = 3, .screens = 6, .shown = 12}, GameShape{.seed = 4, .overlapping = true}}) {
        SCOPED_TRACE(shape.seed);
        const Document game = made_up_game(shape);
        auto draws = draws_by_strategy(game, {.batching = Batching::reorder});
        const std::size_t best = draws_of_the_true_split(game);
        if (!shape.overlapping) {
            EXPECT_EQ(best, 2 * game.screens.size());
        }
        EXPECT_LE(10 * draws["auto"], 11 * best);
        EXPECT_LT(2 * draws["auto"], std::min(draws["byKind"], draws["byTheme"]));
    }
}

TEST(Planner, PlansFiveThousandImagesOverFiveHundredScreens) {
    const Document game = made_up_game({.levels = 100, .own = 49, .shared = 100, .screens = 5, .shown = 30});
    ASSERT_EQ(game.images.all().size(), 5000U);
    Atlases atlases{game.images};
    game.teach(atlases);
    EXPECT_LE(10 * draws_over_screens(game, atlases, {.batching = Batching::reorder, .atlas = game.atlas}),
              11 * draws_of_the_true_split(game));
}

TEST(Planner, NeverTakesMoreDrawsThanSingleOrAnyTagStrategy) {
    for (unsigned seed = 1; seed <= 6; ++seed) {
        Document game = made_up_game({seed, 4, 12, 10, 2, 8, seed % 2 == 0});
        game.strategies.clear();  // The true split is a rival too.
        game.atlas.page_size = 80 + 24 * static_cast<int>(seed);
        const Settings settings{.batching = seed <= 3 ? Batching::adjacent : Batching::reorder,
                                .textures = seed % 3 == 0 ? 2 : 1};
        const auto draws = draws_by_strategy(game, settings);
        ASSERT_EQ(draws.size(), 6U);
        for (const auto& [strategy, count] : draws) {
            EXPECT_LE(draws.at("auto"), count) << strategy << " with seed " << seed;
        }
    }
}

TEST(Planner, IsPlainlyTheBestOnTheInn) {
    const Document inn = open_document(inn_path);
    for (const Batching mode : {Batching::adjacent, Batching::reorder}) {
        const auto draws = draws_by_strategy(inn, {.batching = mode});
        for (const auto& [strategy, count] : draws) {
            EXPECT_TRUE(strategy == "auto" || 4 * draws.at("auto") <= 3 * count)
                << name_of(mode) << ": " << draws.at("auto") << " against " << count << " for " << strategy;
        }
    }
}

TEST(Planner, FavoursTheScreenThatShowsMoreOften) {
    for (const std::size_t favourite : {0, 1}) {
        Document game;
        game.atlas = {.page_size = 32, .gutter = 0};  // A page holds two of the three.
        const Image both = game.images.add({{32, 16}, red});
        add_screen_of(game, {both, game.images.add({{32, 16}, green})}, favourite == 0 ? 3 : 1);
        add_screen_of(game, {both, game.images.add({{32, 16}, blue})}, favourite == 1 ? 3 : 1);
        const Layout layout = planned(game);
        EXPECT_EQ(layout.placements[1 + favourite].page, layout.placements[0].page);
        EXPECT_NE(layout.placements[2 - favourite].page, layout.placements[0].page);
    }
}

TEST(Planner, BreaksTiesByTheMemoryThatEachScreenKeepsResident) {
    Document game;
    add_screen_of(game, {game.images.add({{30, 30}, red}), game.images.add({{30, 30}, green})}, 1);
    add_screen_of(game, {game.images.add({{30, 30}, blue}), game.images.add({{30, 30}, white})}, 1);
    game.images.add({{600, 600}, black});
    const Layout layout = planned(game);
    for (const Screen& screen : game.screens) {
        const Recording frame{screen.scene, screen.view};
        EXPECT_EQ(pages_of(layout, Access::pass(frame).images).size(), 1U);
        EXPECT_EQ(layout.resident_bytes(Access::pass(frame).images, Batching::reorder), 2 * 32 * 32 * sizeof(Color));
    }
}

TEST(Planner, KeepsEveryScreenUnderACapOnResidentMemory) {
    for (const Batching mode : {Batching::reorder, Batching::full}) {
        Document game = made_up_game({.levels = 6});
        game.atlas.page_size = 512;  // One page would hold everything.
        const auto most_resident = [&] {
            const Layout layout = planned(game, mode);
            std::size_t most = 0;
            for (const Screen& screen : game.screens) {
                most = std::max(most,
                                layout.resident_bytes(Access::pass(Recording{screen.scene, screen.view}).images, mode));
            }
            return most;
        };
        const std::size_t cap = most_resident() / 3;
        game.atlas.max_resident_bytes = cap;
        EXPECT_LE(most_resident(), cap) << name_of(mode);
    }
}

TEST(Planner, AGroupHeldApartSharesNoPage) {
    Document game = made_up_game({.levels = 3});
    game.atlas.apart = {"theme=2"};
    for (const Batching mode : {Batching::adjacent, Batching::full}) {
        const Layout layout = planned(game, mode);
        std::map<std::uint32_t, std::set<bool>> kinds_on_page;
        for (const Image image : game.images.all()) {
            kinds_on_page[layout.placements[image.index].page].insert(game.images.options(image).tags.at("theme") ==
                                                                      "2");
        }
        for (const auto& [page, kinds] : kinds_on_page) {
            EXPECT_EQ(kinds.size(), 1U) << "page " << page;
        }
    }
}

TEST(Planner, GivesTheSamePlanEveryTime) {
    const GameShape shape{.levels = 5, .overlapping = true};
    EXPECT_EQ(save_plan(planned(made_up_game(shape))), save_plan(planned(made_up_game(shape))));
}

TEST(Planner, ExtendsAKeptPlanAroundTheImagesThatItHas) {
    Document game = made_up_game({.levels = 4});
    const Layout before = planned(game);
    game.plan = std::make_shared<const SavedPlan>(save_plan(before));

    // One more image for a level that there is, and two new levels.
    const Image old = Recording{game.screens[0].scene, {}}.image(0);
    const Image added = game.images.add({{3, 3}, white});
    add_screen_of(game, {old, added}, 1);
    std::array<std::vector<Image>, 2> levels;
    for (std::uint8_t i = 0; i < 80; ++i) {
        levels[i % 2].push_back(game.images.add({{16, 16}, {i, 0, 9}}));
    }
    add_screen_of(game, levels[0], 1);
    add_screen_of(game, levels[1], 1);

    const Layout after = planned(game);
    for (std::size_t image = 0; image < before.images.size(); ++image) {
        EXPECT_EQ(after.placements[image], before.placements[image]);
    }
    EXPECT_EQ(after.placements[added.index].page, after.placements[old.index].page);
    EXPECT_EQ(pages_of(after, levels[0]).size(), 1U);
    EXPECT_EQ(pages_of(after, levels[1]).size(), 1U);
}

TEST(Planner, LearnsOnAWorkerWhileTheOldPagesStayInUse) {
    const Document game = made_up_game({.levels = 4});
    const Settings settings{.batching = Batching::reorder, .atlas = game.atlas};
    Atlases atlases{game.images};
    const std::size_t untaught = draws_over_screens(game, atlases, settings);
    game.teach(atlases);
    EXPECT_EQ(draws_over_screens(game, atlases, settings), untaught);
    atlases.settle();
    EXPECT_TRUE(atlases.prepare(settings));
    EXPECT_LE(draws_over_screens(game, atlases, settings), 2 * game.screens.size());
    EXPECT_GT(untaught, 3 * game.screens.size());
}

TEST(Planner, WherePagesShareADrawItSavesMemory) {
    Document game;
    Random random{1};
    std::vector<Image> art(280);  // They spill a little onto a second page.
    std::ranges::generate(art, [&] { return game.images.add({{62, 62}, random.color()}); });
    add_screen_of(game, art, 1);
    game.atlas.page_size = 1024;
    Atlases atlases{game.images};
    game.teach(atlases);
    const Settings settings{.atlas = game.atlas};
    EXPECT_EQ(draws_over_screens(game, atlases, settings), game.screens.size());
    EXPECT_LT(4 * atlases.describe(settings).bytes,
              3 * atlases.describe({.strategy = "single", .atlas = game.atlas}).bytes);
}

}  // namespace
}  // namespace test
