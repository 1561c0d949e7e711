#include "atlas/strategy/seeding.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numeric>
#include <set>
#include <utility>

namespace batchwork {
namespace {

using Members = std::vector<std::uint32_t>;

Members numbers_below(std::size_t count) {
    Members numbers(count);
    std::iota(numbers.begin(), numbers.end(), 0);
    return numbers;
}

/// Groups that start as one unit each and merge in rounds. A group has the number of one of its units.
class Merger {
public:
    Merger(const Affinities& affinities, std::size_t resident_area)
        : model_{affinities},
          cap_{resident_area},
          group_of_{numbers_below(affinities.units.size())},
          resident_(affinities.screens.size()) {
        for (const Unit& unit : model_.units) {
            Group& group = groups_.emplace_back(
                Group{{static_cast<std::uint32_t>(groups_.size())}, unit.screens, area_of(unit.size)});
            for (const std::uint32_t screen : unit.screens) {
                resident_[screen] += group.area;
            }
        }
    }

    Grouping run() {
        // Each round takes only the best matches, so that images on every screen do not stick to the first they meet.
        constexpr double near_best = 0.7;
        constexpr int most_rounds = 200;
        double share = near_best;
        for (int round = 0; round < most_rounds; ++round, share *= 0.95) {
            std::vector<Match> matches = best_matches();
            if (matches.empty()) {
                break;
            }
            std::ranges::sort(matches, {}, [](const Match& match) { return std::pair{-match.likeness, match.a}; });
            for (const Match& match : matches) {
                if (match.likeness >= share * matches.front().likeness) {
                    merge(group_of_[match.a], group_of_[match.b]);
                }
            }
        }
        return group_of_;
    }

private:
    struct Group {
        Members units;
        Members screens;
        std::size_t area = 0;
        std::size_t refused = SIZE_MAX;  ///< The least area that did not fit beside it.
    };
    struct Match {
        double likeness;
        std::uint32_t a;
        std::uint32_t b;
    };

    /// A crowded screen offers each group only its nearest in drawing order, and fewer to one that many screens
    /// show, which keeps a round linear.
    static std::size_t reach_of(const Group& group) {
        return std::clamp<std::size_t>(48 / group.screens.size(), 1, 12);
    }

    /// For each group, the partner with the highest cosine between their screens and links.
    std::vector<Match> best_matches() {
        std::vector<Members> candidates(groups_.size());
        std::vector<std::size_t> seen_on(groups_.size(), SIZE_MAX);
        Members present;
        for (std::size_t screen = 0; screen < model_.screens.size(); ++screen) {
            present.clear();
            for (const std::uint32_t unit : model_.screens[screen].units) {
                if (std::exchange(seen_on[group_of_[unit]], screen) != screen) {
                    present.push_back(group_of_[unit]);
                }
            }
            for (std::size_t i = 0; i < present.size(); ++i) {
                const std::size_t reach = reach_of(groups_[present[i]]);
                Members& offered = candidates[present[i]];
                offered.insert(offered.end(), present.begin() + (i - std::min(i, reach)),
                               present.begin() + std::min(present.size(), i + reach + 1));
            }
        }
        std::vector<double> degree(groups_.size());
        for (std::uint32_t group = 0; group < groups_.size(); ++group) {
            for (const std::uint32_t screen : groups_[group].screens) {
                degree[group] += model_.screens[screen].weight;
            }
            for_each_link(group, [&](std::uint32_t, double weight) { degree[group] += weight; });
        }
        std::vector<Match> matches;
        std::vector<double> linked(groups_.size());
        std::vector<std::uint32_t> tried_by(groups_.size(), no_index);
        std::vector<double> weight_on(model_.screens.size());
        for (std::uint32_t a = 0; a < groups_.size(); ++a) {
            for (const std::uint32_t screen : groups_[a].screens) {
                weight_on[screen] = model_.screens[screen].weight;
            }
            for_each_link(a, [&](std::uint32_t b, double weight) {
                linked[b] += weight;
                candidates[a].push_back(b);
            });
            Match best{0, a, a};
            for (const std::uint32_t b : candidates[a]) {
                if (std::exchange(tried_by[b], a) != a && may_merge(a, b)) {
                    const double likeness = (common_weight(groups_[a], weight_on, groups_[b]) + linked[b]) /
                                            std::sqrt(degree[a] * degree[b]);
                    best = likeness > best.likeness ? Match{likeness, a, b} : best;
                }
                linked[b] = 0;
            }
            for (const std::uint32_t screen : groups_[a].screens) {
                weight_on[screen] = 0;
            }
            if (best.b != a) {
                matches.push_back(best);
            }
        }
        return matches;
    }

    void for_each_link(std::uint32_t group, const auto& visit) const {
        for (const std::uint32_t unit : groups_[group].units) {
            for (const Unit::Link& link : model_.units[unit].links) {
                if (group_of_[link.unit] != group) {
                    visit(group_of_[link.unit], link.weight);
                }
            }
        }
    }

    /// Of the screens that show both. `weight_on` has the weights of those of `a`, and 0 for the rest.
    static double common_weight(const Group& a, std::span<const double> weight_on, const Group& b) {
        double weight = 0;
        if (b.screens.size() > 16 * a.screens.size()) {
            for (const std::uint32_t screen : a.screens) {
                weight += std::ranges::binary_search(b.screens, screen) ? weight_on[screen] : 0;
            }
        } else {
            for (const std::uint32_t screen : b.screens) {
                weight += weight_on[screen];
            }
        }
        return weight;
    }

    bool may_merge(std::uint32_t a, std::uint32_t b) const {
        const Group& first = groups_[a];
        const Group& second = groups_[b];
        return a != b && model_.units[a].page_group == model_.units[b].page_group &&
               first.area + second.area <= model_.page_area && first.area < second.refused &&
               second.area < first.refused && !over_cap_.contains(std::minmax(a, b));
    }

    /// The screens of `from` that do not use `other`.
    static Members only_in(const Group& from, const Group& other) {
        Members screens;
        std::ranges::set_difference(from.screens, other.screens, std::back_inserter(screens));
        return screens;
    }

    void merge(std::uint32_t a, std::uint32_t b) {
        if (groups_[a].area < groups_[b].area) {
            std::swap(a, b);
        }
        if (!may_merge(a, b)) {
            return;
        }
        Group& kept = groups_[a];
        Group& gone = groups_[b];
        const std::array gains{std::pair{only_in(kept, gone), gone.area}, std::pair{only_in(gone, kept), kept.area}};
        for (const auto& [screens, area] : gains) {
            if (cap_ != 0 && std::ranges::any_of(screens, [&, more = area](std::uint32_t screen) {
                    return resident_[screen] + more > cap_;
                })) {
                over_cap_.insert(std::minmax(a, b));
                return;
            }
        }
        const std::size_t before = kept.units.size();
        kept.units.insert(kept.units.end(), gone.units.begin(), gone.units.end());
        if (std::size_t work = 0; !is_guaranteed_to_fit(kept, gone) && !model_.fit(kept.units, work)) {
            kept.units.resize(before);
            kept.refused = gone.area;
            return;
        }
        for (const auto& [screens, area] : gains) {
            for (const std::uint32_t screen : screens) {
                resident_[screen] += area;
            }
        }
        for (const std::uint32_t unit : gone.units) {
            group_of_[unit] = a;
        }
        kept.screens.insert(kept.screens.end(), gains[1].first.begin(), gains[1].first.end());
        std::ranges::sort(kept.screens);
        kept.area += std::exchange(gone, {}).area;
    }

    /// Hundreds of cells pack densely, and packing them at every merge would be quadratic.
    bool is_guaranteed_to_fit(const Group& kept, const Group& gone) const {
        return kept.units.size() > 200 && kept.area + gone.area < 0.9 * model_.page_area;
    }

    const Affinities& model_;
    std::size_t cap_;
    Grouping group_of_;
    std::vector<Group> groups_;
    std::vector<std::size_t> resident_;
    std::set<std::pair<std::uint32_t, std::uint32_t>> over_cap_;
};

}  // namespace

Grouping group_by_likeness(const Affinities& affinities, std::size_t resident_area) {
    return Merger{affinities, resident_area}.run();
}

Grouping group_by_screen(const Affinities& affinities) {
    Grouping grouping(affinities.units.size(), no_index);
    std::vector<Members> groups;
    std::size_t work = 0;
    const auto add_if_fits = [&](std::uint32_t group, std::span<const std::uint32_t> units) {
        Members together = groups[group];
        together.insert(together.end(), units.begin(), units.end());
        if (!affinities.fit(together, work)) {
            return false;
        }
        for (const std::uint32_t unit : units) {
            grouping[unit] = group;
        }
        groups[group] = std::move(together);
        return true;
    };
    Members order = numbers_below(affinities.screens.size());
    std::ranges::sort(order, {}, [&](std::uint32_t screen) {
        return std::pair{-affinities.screens[screen].stake, screen};
    });
    for (const std::uint32_t screen : order) {
        std::map<std::uint32_t, Members> waiting;  // By family.
        std::set<std::uint32_t> used;
        for (const std::uint32_t unit : affinities.screens[screen].units) {
            if (grouping[unit] == no_index) {
                waiting[affinities.units[unit].page_group].push_back(unit);
            } else {
                used.insert(grouping[unit]);
            }
        }
        for (const auto& [page_group, members] : waiting) {
            const auto joins = [&, its_family = page_group, &all = members](std::uint32_t group) {
                return affinities.units[groups[group].front()].page_group == its_family && add_if_fits(group, all);
            };
            // Otherwise each new page takes as many as fit, in drawing order, found by halving.
            for (std::span rest{members.data(), std::any_of(used.rbegin(), used.rend(), joins) ? 0 : members.size()};
                 !rest.empty();) {
                groups.emplace_back();
                for (std::size_t step = rest.size(); step > 0; step = std::min(step, rest.size())) {
                    if (add_if_fits(groups.size() - 1, rest.first(step))) {
                        rest = rest.subspan(step);
                    } else {
                        step /= 2;
                    }
                }
            }
        }
    }
    return grouping;
}

Grouping split_unrelated(const Affinities& affinities, const Grouping& grouping) {
    Grouping parent = numbers_below(grouping.size());
    const auto root = [&](std::uint32_t unit) {
        while (parent[unit] != unit) {
            unit = parent[unit] = parent[parent[unit]];
        }
        return unit;
    };
    for (const Affinities::Screen& screen : affinities.screens) {
        std::map<std::uint32_t, std::uint32_t> first_in_group;
        for (const std::uint32_t unit : screen.units) {
            const std::uint32_t first = root(first_in_group.try_emplace(grouping[unit], unit).first->second);
            parent[root(unit)] = first;
        }
    }
    Grouping split = numbers_below(grouping.size());
    std::ranges::transform(split, split.begin(), root);
    return split;
}

}  // namespace batchwork
