#include "atlas/pack/pack_page.hpp"

#include <bit>
#include <cmath>
#include <limits>
#include <tuple>

namespace batchwork::packing {
namespace {

/// The limit on MaxRects, which takes quadratic time. On larger sets the skyline packs as well.
constexpr std::size_t free_space_limit = 600;

int rounded_root(std::int64_t value) {
    return static_cast<int>(std::sqrt(static_cast<double>(value)));  // IEEE 754 makes this the same everywhere.
}

}  // namespace

Order largest_first(Sizes sizes, SizeMeasure rank) {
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

MaxRectsTrial::MaxRectsTrial(Sizes sizes, const Order& order, FreeSpace space, bool rotate, Fit fit,
                             std::int64_t tolerance) {
    constexpr std::int64_t work_per_rect = 40;
    std::vector<int> thinnest_to_come(order.size() + 1, std::numeric_limits<int>::max());
    for (std::size_t turn = order.size(); turn-- > 0;) {
        thinnest_to_come[turn] = std::min(thinnest_to_come[turn + 1], short_side(sizes[order[turn]]));
    }
    layout.placements.reserve(order.size());
    for (std::size_t turn = 0; turn < order.size() && missing_area <= tolerance; ++turn) {
        const glm::ivec2 size = sizes[order[turn]];
        work += work_per_rect + static_cast<std::int64_t>(space.complexity());
        if (const auto spot = space.find(size, rotate, fit)) {
            space.ignore_thinner_than(thinnest_to_come[turn + 1]);
            space.occupy(spot->at, rotated_if(spot->rotated, size));
            layout.place(order[turn], size, *spot);
        } else {
            missing_area += area(size);
        }
    }
}

// Every shelf but the last is filled past `side - largest.x` with rectangles at least as tall as the next shelf.
// So the shelves after the first are together no taller than the total area over that width.
bool is_guaranteed_to_fit(const RectTotals& totals, int side) {
    return long_side(totals.largest) <= side && totals.area <= area(side - totals.largest);
}

PagePacker::PagePacker(Sizes sizes, const PackRules& rules) : sizes_{sizes}, rules_{rules}, totals_{sizes} {}

PageLayout PagePacker::on_shelves(glm::ivec2 page) const {
    PageLayout layout;
    layout.placements.reserve(sizes_.size());
    glm::ivec2 at{};
    for (std::uint32_t rect = 0; rect < sizes_.size(); ++rect) {
        const glm::ivec2 size = sizes_[rect];
        if (at.x + size.x > page.x) {
            at = {0, layout.size.y};
        }
        if (size.x > page.x || at.y + size.y > page.y) {
            break;
        }
        layout.place(rect, size, {at, false});
        at.x += size.x;
    }
    return layout;
}

PageLayout PagePacker::on_skyline(glm::ivec2 page) {
    if (skyline_) {
        skyline_->reset_remaining();
    } else {
        skyline_.emplace(sizes_, rules_.rotate);
    }
    return skyline_->fill(page);
}

std::optional<PageLayout> PagePacker::fit(glm::ivec2 page) {
    if (!may_fit(page)) {
        return std::nullopt;
    }
    PageLayout layout = on_shelves(page);
    if (!is_complete(layout)) {
        layout = on_skyline(page);
    }
    if (!is_complete(layout) && sizes_.size() <= free_space_limit) {
        layout = MaxRectsTrial{sizes_,
                               largest_first(sizes_, SizeMeasure::perimeter),
                               FreeSpace{page},
                               rules_.rotate,
                               Fit::best_short_side,
                               0}
                     .layout;
    }
    return is_complete(layout) ? std::optional{std::move(layout)} : std::nullopt;
}

PageLayout PagePacker::shrink(PageLayout layout) {
    if (rules_.power_of_two) {
        // Pages of equal area are tried too, since they may be squarer.
        for (const glm::ivec2 page : power_of_two_pages(cost(layout.size))) {
            if (auto smaller = fit(page)) {
                return std::move(*smaller);
            }
        }
        return layout;
    }
    const auto keep_if_better = [&](std::optional<PageLayout> other) {
        if (other && is_complete(*other) && cost(other->size) < cost(layout.size)) {
            layout = std::move(*other);
        }
    };
    const auto [narrowest, widest] = widths();
    // With fewer rectangles, the width matters more and each attempt costs less.
    const int steps = std::clamp(static_cast<int>(3000 / sizes_.size()), 2, 16);
    for (int step = 0; step <= steps && !is_perfect(layout); ++step) {
        const glm::ivec2 strip{narrowest + (widest - narrowest) * step / steps, rules_.max_side};
        keep_if_better(on_shelves(strip));
        keep_if_better(on_skyline(strip));
    }
    // A height limit forces the heuristics to fill holes that they would otherwise leave. Bisect for the lowest limit.
    const int width = std::clamp(layout.size.x, narrowest, widest);
    std::int64_t too_low = totals_.area / width;
    for (int step = 0; step < 3 && !is_perfect(layout); ++step) {
        const int height = at_most((too_low + cost(layout.size) / width) / 2, rules_.max_side);
        auto other = fit({width, height});
        too_low = other ? too_low : height;
        keep_if_better(std::move(other));
    }
    return layout;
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
    const glm::ivec2 room = rotated_if(rules_.rotate && page.y > page.x, page);
    return totals_.area <= area(page) && totals_.largest.x <= room.x && totals_.largest.y <= room.y;
}

std::vector<glm::ivec2> PagePacker::power_of_two_pages(std::int64_t most_area) const {
    std::vector<glm::ivec2> pages;
    for (int width = rules_.max_side; width > 0; width /= 2) {
        for (int height = rules_.max_side; height > 0; height /= 2) {
            if (area({width, height}) <= most_area && may_fit({width, height})) {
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
