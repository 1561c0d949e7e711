#include "atlas/pack/packer.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <random>
#include <stdexcept>

#include "atlas/pack/page_layout.hpp"

namespace batchwork {
namespace {

using batchwork::rotated_if;
using packing::area;
using packing::long_side;
using packing::RectTotals;
using packing::short_side;
using SizeList = std::vector<glm::ivec2>;

/// A page as cells, to check the packer against the plainest possible model.
class Grid {
public:
    explicit Grid(glm::ivec2 size) : size_{size}, taken_(area(size)) {}

    bool is_free(glm::ivec2 at, glm::ivec2 size) const {
        bool free = at.x >= 0 && at.y >= 0 && at.x + size.x <= size_.x && at.y + size.y <= size_.y;
        for (int y = at.y; free && y < at.y + size.y; ++y) {
            const auto row = taken_.begin() + y * size_.x + at.x;
            free = std::count(row, row + size.x, 1) == 0;
        }
        return free;
    }

    bool has_room_for(glm::ivec2 size) const {
        for (int cell = 0; cell < area(size_); ++cell) {
            if (is_free({cell % size_.x, cell / size_.x}, size)) {
                return true;
            }
        }
        return false;
    }

    void take(glm::ivec2 at, glm::ivec2 size) {
        const glm::ivec2 end = glm::min(at + size, size_);
        for (int y = at.y; y < end.y; ++y) {
            std::fill_n(taken_.begin() + y * size_.x + at.x, end.x - at.x, 1);
        }
    }

private:
    glm::ivec2 size_;
    std::vector<char> taken_;
};

/// True if every rectangle has a place of its own, as the rules allow, and no page is larger than it has to be.
bool is_sound(const SizeList& sizes, const PackRules& rules, const Packing& packed) {
    std::vector<Grid> grids(packed.pages.begin(), packed.pages.end());
    SizeList extents(packed.pages.size(), {0, 0});
    for (std::size_t index = 0; index < sizes.size(); ++index) {
        const auto [page, at, rotated] = packed.rects.at(index);
        const glm::ivec2 size = rotated_if(rotated, sizes[index]);
        if ((rotated && !rules.rotate) || !grids.at(page).is_free(at, size)) {
            return false;
        }
        grids[page].take(at, size);
        extents[page] = glm::max(extents[page], at + size);
    }
    return std::ranges::equal(extents, packed.pages, [&](glm::ivec2 extent, glm::ivec2 page) {
        const auto side_for = [&](unsigned side) { return rules.power_of_two ? std::bit_ceil(side) : side; };
        return area(extent) > 0 && long_side(page) <= rules.max_side &&
               page == glm::ivec2{side_for(extent.x), side_for(extent.y)};
    });
}

double fill_of(const SizeList& sizes, const PackRules& rules) {
    const Packing packed = pack_rects(sizes, rules);
    EXPECT_TRUE(is_sound(sizes, rules, packed));
    return static_cast<double>(RectTotals{sizes}.area) / static_cast<double>(RectTotals{packed.pages}.area);
}

SizeList seeded_sizes(std::size_t count, glm::ivec2 least, glm::ivec2 most) {
    std::minstd_rand random{1};
    SizeList sizes(count);
    for (glm::ivec2& size : sizes) {
        size = least + glm::ivec2{random(), random()} % (most - least + 1);
    }
    return sizes;
}

int any_int(int least, int most) {
    return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(least, most + 1));
}

glm::ivec2 any_pair(int least, glm::ivec2 most) {
    return {any_int(least, most.x), any_int(least, most.y)};
}

PackRules any_rules() {
    const bool power_of_two = any_int(0, 1) == 1;
    return {.max_side = power_of_two ? 1 << any_int(0, 7) : any_int(1, 128),
            .rotate = any_int(0, 1) == 1,
            .power_of_two = power_of_two};
}

SizeList any_sizes(int most_count, int max_side) {
    const glm::ivec2 most = any_pair(1, glm::ivec2{max_side});
    SizeList sizes(any_int(0, most_count));
    std::ranges::generate(sizes, [most] { return any_pair(1, most); });
    return sizes;
}

RC_GTEST_PROP(FreeSpace, FindsAFreeSpotExactlyWhenThereIsOne, (bool rotate)) {
    const glm::ivec2 page = any_pair(1, {24, 24});
    FreeSpace space{page};
    Grid grid{page};
    for (const glm::ivec2 taken : any_sizes(30, 8)) {
        const glm::ivec2 at = any_pair(0, page - 1);
        space.occupy(at, taken);
        grid.take(at, taken);
        const glm::ivec2 size = any_pair(1, {10, 10});
        const auto spot = space.find(size, rotate);
        RC_ASSERT(spot.has_value() == (grid.has_room_for(size) || grid.has_room_for(rotated_if(rotate, size))));
        RC_ASSERT((!spot || ((rotate || !spot->rotated) && grid.is_free(spot->at, rotated_if(spot->rotated, size)))));
    }
}

TEST(FreeSpace, KeepsOnlyMaximalRectangles) {
    FreeSpace space{{100, 100}};
    for (int tile = 0; tile < 55; ++tile) {
        space.occupy(glm::ivec2{tile % 10, tile / 10} * 10, {10, 10});
    }
    EXPECT_EQ(space.complexity(), 2U);
}

RC_GTEST_PROP(Packer, GivesEveryRectangleAPlaceOfItsOwnOnAShrunkPage, ()) {
    const PackRules rules = any_rules();
    const SizeList sizes = any_sizes(120, rules.max_side);
    RC_ASSERT(is_sound(sizes, rules, pack_rects(sizes, rules)));
}

RC_GTEST_PROP(Packer, FitsOnePageAgreesWithPackingInAnyOrder, (bool rotate)) {
    SizeList sizes = any_sizes(60, 40);
    const RectTotals totals{sizes};
    // From a page that is too small by area, through the close calls, to one with room to spare.
    const int tightest = std::max({1, long_side(totals.largest), static_cast<int>(std::sqrt(totals.area))});
    for (int side = tightest; side < 2 * tightest; side += 1 + (side - tightest) / 4) {
        const PackRules rules{.max_side = side, .rotate = rotate};
        const bool fits = fits_one_page(sizes, rules);
        std::ranges::reverse(sizes);
        RC_ASSERT(fits == (pack_rects(sizes, rules).pages.size() <= 1));
    }
}

RC_GTEST_PROP(Packer, ThoroughKeepsEachRectangleOnItsPageAndNeverGrowsOne, ()) {
    PackRules rules = any_rules();
    const SizeList sizes = any_sizes(4, rules.max_side);
    const Packing quick = pack_rects(sizes, rules);
    rules.thorough = true;
    const Packing thorough = pack_rects(sizes, rules);
    RC_ASSERT(is_sound(sizes, rules, thorough));
    RC_ASSERT(std::ranges::equal(thorough.rects, quick.rects, {}, &PackedRect::page, &PackedRect::page));
    RC_ASSERT(std::ranges::equal(thorough.pages, quick.pages, std::less_equal{}, area, area));
}

TEST(Packer, PacksNothingOnNoPages) {
    EXPECT_TRUE(pack_rects({}, {}).pages.empty());
    EXPECT_TRUE(fits_one_page({}, {}));
}

TEST(Packer, RefusesARectangleLargerThanAPage) {
    const SizeList sizes{{4, 4}, {65, 1}};
    EXPECT_FALSE(fits_one_page(sizes, {.max_side = 64}));
    EXPECT_THROW(pack_rects(sizes, {.max_side = 64}), std::invalid_argument);
}

TEST(Packer, WastesNothingOnTilesThatFillWholePages) {
    EXPECT_EQ(pack_rects(SizeList(192, {32, 32}), {.max_side = 256}).pages, SizeList(3, {256, 256}));
}

TEST(Packer, QuickFillsMixedSpritesWellOnARoughlySquarePage) {
    const SizeList sizes = seeded_sizes(300, {8, 8}, {128, 128});
    EXPECT_GT(fill_of(sizes, {}), 0.96);
    EXPECT_GT(fill_of(sizes, {.rotate = false}), 0.94);
    const glm::ivec2 page = pack_rects(sizes, {}).pages.at(0);
    EXPECT_LE(long_side(page), 2.1 * short_side(page));
}

TEST(Packer, QuickFillsManyPagesWell) {
    EXPECT_GT(fill_of(seeded_sizes(20'000, {3, 3}, {20, 20}), {.max_side = 256}), 0.98);
}

TEST(Packer, TurnsStripsToLieTogether) {
    EXPECT_EQ(fill_of({{500, 4}, {4, 500}, {500, 4}}, {}), 1.0);
}

TEST(Packer, PicksTheSmallestThenSquarestPowerOfTwo) {
    EXPECT_EQ(pack_rects(SizeList(16, {30, 30}), {.power_of_two = true}).pages, SizeList(1, {128, 128}));
    // Five go in a row of 256, but only two in a row of 128.
    EXPECT_EQ(area(pack_rects(SizeList(5, {50, 50}), {.power_of_two = true}).pages.at(0)), 256 * 64);
}

TEST(Packer, ThoroughFindsATighterPageThanQuick) {
    const SizeList sizes = seeded_sizes(14, {8, 8}, {200, 200});
    EXPECT_GT(fill_of(sizes, {.thorough = true}), fill_of(sizes, {}) + 0.01);
}

TEST(Packer, ThoroughGivesTheSamePageOnEveryPlatform) {
    const glm::ivec2 page = pack_rects(seeded_sizes(12, {8, 8}, {200, 200}), {.thorough = true}).pages.at(0);
    EXPECT_EQ(std::pair(page.x, page.y), std::pair(286, 224));
}

TEST(Packer, ProgressRisesToOne) {
    std::vector<double> heard{0.0};
    pack_rects(seeded_sizes(12, {20, 20}, {60, 60}), {.max_side = 100, .thorough = true},
               [&](double fraction) { heard.push_back(fraction); });
    EXPECT_GT(heard.size(), 3U);
    EXPECT_TRUE(std::ranges::is_sorted(heard));
    EXPECT_EQ(heard.back(), 1.0);
}

TEST(FreeSpace, ReleasingJoinsWhatWouldHaveBeenFreeAllAlong) {
    std::minstd_rand random{1};
    const auto below = [&](int count) { return static_cast<int>(random() % count); };
    FreeSpace space{{60, 60}};
    std::vector<std::pair<glm::ivec2, glm::ivec2>> taken;
    for (int step = 0; step < 2000; ++step) {
        const glm::ivec2 size{1 + below(14), 1 + below(14)};
        if (const std::optional<Spot> spot = space.find(size, false); spot && (taken.empty() || below(3) != 0)) {
            space.occupy(spot->at, size);
            taken.emplace_back(spot->at, size);
        } else {
            std::swap(taken[below(static_cast<int>(taken.size()))], taken.back());
            space.release(taken.back().first, taken.back().second);
            taken.pop_back();
        }
        FreeSpace afresh{{60, 60}};
        for (const auto& [at, its_size] : taken) {
            afresh.occupy(at, its_size);
        }
        ASSERT_EQ(space.complexity(), afresh.complexity()) << step;
        ASSERT_EQ(space.find(size, true).has_value(), afresh.find(size, true).has_value()) << step;
    }
}

}  // namespace
}  // namespace batchwork
