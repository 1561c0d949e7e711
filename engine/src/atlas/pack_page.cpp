#include "atlas/pack_page.hpp"

#include <bit>
#include <cmath>
#include <numeric>
#include <tuple>

namespace batchwork::packing {
namespace {

/// Maximal rectangles take quadratic time, and on larger sets the skyline is as good.
constexpr std::size_t free_space_limit = 600;

int rounded_root(std::int64_t value) {
    return static_cast<int>(std::sqrt(static_cast<double>(value)));  // IEEE 754 makes this the same everywhere.
}

}  // namespace

Order largest_first(Sizes sizes, Rank rank) {
    std::vector<std::pair<std::int64_t, std::uint32_t>> keys;
    keys.reserve(sizes.size());
    for (const glm::ivec2 size : sizes) {
        const std::array<std::int64_t, 4> measures{area(size), long_side(size), short_side(size), size.x + size.y};
        keys.emplace_back(-measures[static_cast<std::size_t>(rank)], static_cast<std::uint32_t>(keys.size()));
    }
    std::ranges::sort(keys);
    Order order(sizes.size());
    std::ranges::transform(keys, order.begin(), [](const auto& key) { return key.second; });
    return order;
}

Trial::Trial(Sizes sizes, const Order& order, glm::ivec2 page, bool rotate, Fit fit, std::int64_t tolerance) {
    constexpr std::int64_t work_per_rect = 40;
    std::vector<int> thinnest_to_come(order.size() + 1, long_side(page));
    for (std::size_t turn = order.size(); turn-- > 0;) {
        thinnest_to_come[turn] = std::min(thinnest_to_come[turn + 1], short_side(sizes[order[turn]]));
    }
    FreeSpace space{page};
    sheet.placements.reserve(order.size());
    for (std::size_t turn = 0; turn < order.size() && missing_area <= tolerance; ++turn) {
        const glm::ivec2 size = sizes[order[turn]];
        work += work_per_rect + static_cast<std::int64_t>(space.complexity());
        if (const auto spot = space.find(size, rotate, fit)) {
            space.ignore_thinner_than(thinnest_to_come[turn + 1]);
            space.occupy(spot->at, turn_if(spot->turned, size));
            sheet.place(order[turn], size, *spot);
        } else {
            missing_area += area(size);
        }
    }
}

// Every shelf but the last is filled past `side - largest.x` with rectangles at least as tall as the next shelf.
// So the shelves after the first are together no taller than the total area over that width.
bool surely_fits(const Totals& totals, int side) {
    return long_side(totals.largest) <= side && totals.area <= area(side - totals.largest);
}

PagePacker::PagePacker(Sizes sizes, const PackRules& rules) : sizes_{sizes}, rules_{rules} {
    for (const glm::ivec2 size : sizes) {
        totals_.add(size);
    }
}

std::optional<Sheet> PagePacker::on_shelves(glm::ivec2 page) const {
    Sheet sheet;
    sheet.placements.reserve(sizes_.size());
    glm::ivec2 at{};
    for (std::uint32_t rect = 0; rect < sizes_.size(); ++rect) {
        if (at.x + sizes_[rect].x > page.x) {
            at = {0, sheet.size.y};
        }
        sheet.place(rect, sizes_[rect], {at, false});
        if (sheet.size.x > page.x || sheet.size.y > page.y) {
            return std::nullopt;
        }
        at.x += sizes_[rect].x;
    }
    return sheet;
}

std::optional<Sheet> PagePacker::on_skyline(glm::ivec2 page) {
    if (skyline_) {
        skyline_->restock();
    } else {
        skyline_.emplace(sizes_, rules_.rotate);
    }
    Sheet sheet = skyline_->fill(page);
    return sheet.placements.size() == sizes_.size() ? std::optional{std::move(sheet)} : std::nullopt;
}

std::optional<Sheet> PagePacker::in_free_space(glm::ivec2 page, Rank rank, Fit fit) const {
    if (sizes_.size() > free_space_limit) {
        return std::nullopt;
    }
    Trial trial{sizes_, largest_first(sizes_, rank), page, rules_.rotate, fit, 0};
    return trial.missing_area == 0 ? std::optional{std::move(trial.sheet)} : std::nullopt;
}

std::optional<Sheet> PagePacker::fit(glm::ivec2 page) {
    if (!may_fit(page)) {
        return std::nullopt;
    }
    auto sheet = on_shelves(page);
    if (!sheet) {
        sheet = on_skyline(page);
    }
    if (!sheet) {
        sheet = in_free_space(page, Rank::perimeter, Fit::snug);
    }
    return sheet;
}

Sheet PagePacker::shrink(Sheet sheet) {
    if (rules_.power_of_two) {
        // Pages of equal area are tried too, since they may be squarer.
        for (const glm::ivec2 page : power_of_two_pages(cost(sheet.size) + 1)) {
            if (auto smaller = fit(page)) {
                return std::move(*smaller);
            }
        }
        return sheet;
    }
    const auto keep_if_better = [&](std::optional<Sheet> other) {
        if (other && cost(other->size) < cost(sheet.size)) {
            sheet = std::move(*other);
        }
    };
    const auto [narrowest, widest] = widths();
    const int tries = sizes_.size() > 20'000 ? 2 : 4;
    for (int step = 0; step <= tries; ++step) {
        const glm::ivec2 strip{narrowest + (widest - narrowest) * step / tries, rules_.max_side};
        keep_if_better(on_shelves(strip));
        keep_if_better(on_skyline(strip));
    }
    // A ceiling makes the methods use the holes that they leave on an open strip. Bisect for the lowest.
    const int width = std::clamp(sheet.size.x, narrowest, widest);
    std::int64_t too_low = totals_.area / width;
    for (int step = 0; step < 3; ++step) {
        const int height = std::min<std::int64_t>((too_low + cost(sheet.size) / width) / 2, rules_.max_side);
        auto other = fit({width, height});
        too_low = other ? too_low : height;
        keep_if_better(std::move(other));
    }
    return sheet;
}

glm::ivec2 PagePacker::page_for(glm::ivec2 extent) const {
    const auto round_up = [](int side) { return static_cast<int>(std::bit_ceil(static_cast<unsigned>(side))); };
    return rules_.power_of_two ? glm::ivec2{round_up(extent.x), round_up(extent.y)} : extent;
}

std::int64_t PagePacker::cost(glm::ivec2 extent) const {
    const int fair_length = std::max(2 * short_side(extent), long_side(totals_.largest));
    if (rules_.power_of_two || long_side(extent) <= fair_length) {
        return area(page_for(extent));
    }
    return area(extent) * long_side(extent) / fair_length;
}

bool PagePacker::may_fit(glm::ivec2 page) const {
    const glm::ivec2 room = turn_if(rules_.rotate && page.y > page.x, page);
    return totals_.area <= area(page) && totals_.largest.x <= room.x && totals_.largest.y <= room.y;
}

std::vector<glm::ivec2> PagePacker::power_of_two_pages(std::int64_t limit) const {
    std::vector<glm::ivec2> pages;
    for (int width = rules_.max_side; width > 0; width /= 2) {
        for (int height = rules_.max_side; height > 0; height /= 2) {
            if (width * std::int64_t{height} < limit && may_fit({width, height})) {
                pages.emplace_back(width, height);
            }
        }
    }
    std::ranges::sort(pages, {}, [](glm::ivec2 page) { return std::tuple{area(page), long_side(page), page.y}; });
    return pages;
}

std::pair<int, int> PagePacker::widths() const {
    const std::int64_t roomy = totals_.area + totals_.area / 16;
    const int needed = rules_.rotate ? totals_.largest.y : totals_.largest.x;
    const int under_ceiling = static_cast<int>(roomy / rules_.max_side);
    const int beside_longest = static_cast<int>(roomy / long_side(totals_.largest));
    const int narrowest = std::max({needed, under_ceiling, std::min(rounded_root(roomy / 2), beside_longest)});
    const int widest = std::max({narrowest, totals_.largest.x, rounded_root(2 * totals_.area)});
    return {std::min(narrowest, rules_.max_side), std::min(widest, rules_.max_side)};
}

}  // namespace batchwork::packing
