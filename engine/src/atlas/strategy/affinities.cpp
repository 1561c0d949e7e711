#include "atlas/strategy/affinities.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "atlas/layout/cells.hpp"
#include "atlas/layout/packing.hpp"
#include "batch/overlap_grid.hpp"

namespace batchwork {
namespace {

using Pair = std::pair<std::uint32_t, std::uint32_t>;

std::vector<Unit> units_of(const Layout& base, const LayoutEvaluator& evaluator) {
    std::vector<bool> drawn(base.images.size());
    for (const LayoutEvaluator::Screen& screen : evaluator.screens()) {
        for (const Image image : screen.images) {
            drawn[image.index] = true;
        }
    }
    std::map<std::string, std::vector<std::uint32_t>> page_groups;
    for (const std::uint32_t image : unplaced_images(base)) {
        page_groups[page_group_of(*base.images[image].options, base.strategy, base.options)].push_back(image);
    }
    std::vector<Unit> units;
    std::uint32_t page_group = 0;
    for (const auto& [name, images] : page_groups) {
        for (std::vector<std::uint32_t>& set : duplicate_sets(base.images, images)) {
            if (std::ranges::any_of(set, [&](std::uint32_t image) { return drawn[image]; })) {
                const glm::ivec2 size = cell_size(*base.images[set.front()].pixels, base.options);
                units.push_back({std::move(set), size, page_group});
            }
        }
        ++page_group;
    }
    return units;
}

/// Pairs of quads that stand between one draw and the next when their textures differ: neighbours in the order, or
/// with reordering, each quad and the latest under it.
std::vector<Pair> meetings_in(const LayoutEvaluator::Screen& screen, const Switches& switches) {
    std::vector<Pair> meetings;
    if (switches.reorder) {
        OverlapGrid{}.stack(screen.boxes, screen.pass.size, [&](std::uint32_t quad, std::uint32_t floor) {
            if (floor != 0) {
                meetings.emplace_back(floor - 1, quad);
            }
            return quad + 1;
        });
    } else {
        for (std::uint32_t quad = 1; quad < screen.boxes.size(); ++quad) {
            meetings.emplace_back(quad - 1, quad);
        }
    }
    return meetings;
}

std::uint32_t unit_showing(std::uint32_t shown, std::span<const std::uint32_t> unit_of) {
    return quad_flags::image(shown) == no_index ? no_index : unit_of[quad_flags::image(shown)];
}

/// How often each pair of units meets on the screen. Where the blend changes a draw ends anyway.
std::map<Pair, double> links_in(const LayoutEvaluator::Screen& screen, const Switches& switches,
                                std::span<const std::uint32_t> unit_of) {
    std::map<Pair, double> links;
    for (const auto& [first, second] : meetings_in(screen, switches)) {
        const std::uint32_t a = screen.flags[first];
        const std::uint32_t b = screen.flags[second];
        const Pair units = std::minmax({unit_showing(a, unit_of), unit_showing(b, unit_of)});
        if (units.first != units.second && units.second != no_index &&
            blend_state(quad_flags::blend(a), switches) == blend_state(quad_flags::blend(b), switches)) {
            links[units] += 1;
        }
    }
    return links;
}

}  // namespace

Affinities::Affinities(const Layout& base, LayoutEvaluator& evaluator)
    : units{units_of(base, evaluator)},
      rules{pack_rules(base.options)},
      page_area{area_of(glm::ivec2{rules.max_side})} {
    std::vector<std::uint32_t> unit_of(base.images.size(), no_index);
    for (std::uint32_t unit = 0; unit < units.size(); ++unit) {
        for (const std::uint32_t image : units[unit].images) {
            unit_of[image] = unit;
        }
    }
    Grouping alone(units.size());
    std::iota(alone.begin(), alone.end(), 0);
    const std::vector<std::uint32_t> loose = textures_for(base, *this, alone);

    const Switches& switches = evaluator.settings().batching;
    std::map<Pair, double> links;
    for (const LayoutEvaluator::Screen& shown : evaluator.screens()) {
        const auto index = static_cast<std::uint32_t>(screens.size());
        const auto draws = static_cast<double>(evaluator.draws(shown, {loose, loose.size() + 1}));
        Screen& screen = screens.emplace_back(Screen{{}, shown.weight, shown.weight * draws});
        for (const std::uint32_t quad : shown.flags) {
            const std::uint32_t unit = unit_showing(quad, unit_of);
            if (unit != no_index && (units[unit].screens.empty() || units[unit].screens.back() != index)) {
                units[unit].screens.push_back(index);
                screen.units.push_back(unit);
            }
        }
        // Without reordering each meeting is a draw. With it, many are settled by one, so they share the screen's
        // draws.
        std::map<Pair, double> met = links_in(shown, switches, unit_of);
        double total = 0;
        for (auto& [pair, times] : met) {
            total += times = switches.reorder ? std::sqrt(times) : times;
        }
        for (const auto& [pair, times] : met) {
            links[pair] += shown.weight * times * std::min(1.0, draws / total);
        }
    }
    for (const auto& [pair, weight] : links) {
        units[pair.first].links.push_back({pair.second, weight});
        units[pair.second].links.push_back({pair.first, weight});
    }
}

bool Affinities::fit(std::span<const std::uint32_t> members, std::size_t& work) const {
    constexpr std::size_t work_to_pack_one = 100;
    std::vector<glm::ivec2> sizes(members.size());
    std::ranges::transform(members, sizes.begin(), [&](std::uint32_t unit) { return units[unit].size; });
    work += members.size() * work_to_pack_one;
    return fits_one_page(sizes, rules);
}

std::vector<std::uint32_t> textures_for(const Layout& base, const Affinities& affinities, const Grouping& grouping) {
    std::vector<std::uint32_t> textures(base.images.size());
    std::ranges::transform(base.placements, textures.begin(),
                           [](const Placement& place) { return place.page == no_index ? 0 : place.page; });
    for (std::size_t unit = 0; unit < grouping.size(); ++unit) {
        for (const std::uint32_t image : affinities.units[unit].images) {
            textures[image] = base.pages.size() + grouping[unit];
        }
    }
    return textures;
}

}  // namespace batchwork
