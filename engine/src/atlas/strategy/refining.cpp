#include "atlas/strategy/refining.hpp"

#include <algorithm>
#include <cmath>
#include <random>

namespace batchwork {
namespace {

/// The bounds of one refinement. Work is counted in steps of a few nanoseconds.
constexpr std::size_t tries_per_unit = 150;
constexpr std::size_t least_work = 20'000'000;
constexpr std::size_t work_per_unit = 20'000;
constexpr std::size_t work_limit = 50'000'000;
constexpr std::size_t work_to_plan_a_quad = 5;

/// A grouping under local search. A move is applied at once, and then kept or undone.
class Search {
public:
    struct Step {
        std::uint32_t unit;
        std::uint32_t from;
    };

    Search(const Affinities& affinities, Grouping grouping)
        : model_{affinities},
          group_of_{std::move(grouping)},
          groups_(group_of_.size()),
          uses_(affinities.screens.size()) {
        for (std::uint32_t unit = 0; unit < group_of_.size(); ++unit) {
            enter(unit, group_of_[unit]);
        }
    }

    /// `worth(change)` hears the model's change in cost for each move, before it is known to fit; `keep()` decides
    /// on those that do.
    Grouping run(const std::stop_token& stop, const auto& worth, const auto& keep) {
        const std::size_t most_work = std::min(least_work + work_per_unit * group_of_.size(), work_limit);
        for (std::size_t tries = tries_per_unit * group_of_.size();
             tries > 0 && work < most_work && !stop.stop_requested(); --tries) {
            steps.clear();
            change_ = 0;
            if (!propose() || !worth(change_) || !fits() || !keep()) {
                std::for_each(steps.rbegin(), steps.rend(), [&](const Step& step) { relocate(step.unit, step.from); });
            }
        }
        return group_of_;
    }

    const Grouping& grouping() const { return group_of_; }

    std::vector<Step> steps;  ///< Of the move under way.
    std::size_t work = 0;

private:
    struct Group {
        std::vector<std::uint32_t> units;
        std::size_t area = 0;
        std::size_t too_much = SIZE_MAX;  ///< The least area that has not fitted.
    };
    struct Use {
        std::uint32_t group;
        std::uint32_t units;
    };

    /// A page costs a screen one draw. The root makes emptying a page pay a little at each unit, not only the last.
    static double cost_of_use(std::uint32_t units) { return units == 0 ? 0 : 1 + 0.1 * std::sqrt(units); }

    const auto& pick(const auto& items) { return items[random_() % items.size()]; }

    void count_use(std::uint32_t unit, std::uint32_t group, int by) {
        for (const std::uint32_t screen : model_.units[unit].screens) {
            std::vector<Use>& uses = uses_[screen];
            auto use = std::ranges::find(uses, group, &Use::group);
            use = use != uses.end() ? use : uses.insert(use, {group, 0});
            change_ += model_.screens[screen].weight * (cost_of_use(use->units + by) - cost_of_use(use->units));
            use->units += by;
            if (use->units == 0) {
                uses.erase(use);
            }
            work += 4;
        }
        for (const Unit::Link& link : model_.units[unit].links) {
            change_ -= group_of_[link.unit] == group ? by * link.weight : 0;
        }
        work += model_.units[unit].links.size() + 4;
    }

    void enter(std::uint32_t unit, std::uint32_t group) {
        group_of_[unit] = group;
        groups_[group].units.push_back(unit);
        groups_[group].area += area_of(model_.units[unit].size);
        count_use(unit, group, 1);
    }

    void relocate(std::uint32_t unit, std::uint32_t to) {
        Group& from = groups_[group_of_[unit]];
        *std::ranges::find(from.units, unit) = from.units.back();
        from.units.pop_back();
        from.area -= area_of(model_.units[unit].size);
        work += from.units.size() / 8;
        count_use(unit, group_of_[unit], -1);
        enter(unit, to);
    }

    void step(std::uint32_t unit, std::uint32_t to) {
        steps.push_back({unit, group_of_[unit]});
        relocate(unit, to);
    }

    bool has_room(std::uint32_t group) const {
        return groups_[group].area <= model_.page_area && groups_[group].area < groups_[group].too_much;
    }

    /// Takes one unit of a screen, or all that it has on that page, to another of its pages, and sends back what
    /// then does not fit.
    bool propose() {
        const std::size_t screen = random_() % uses_.size();
        if (uses_[screen].size() < 2) {
            return false;
        }
        const std::vector<std::uint32_t>& shown = model_.screens[screen].units;
        const std::uint32_t from = pick(uses_[screen]).group;
        const std::uint32_t to = pick(uses_[screen]).group;
        if (from == to ||
            model_.units[groups_[from].units[0]].page_group != model_.units[groups_[to].units[0]].page_group) {
            return false;
        }
        const bool all = random_() % 8 == 0;
        for (std::size_t i = 0, start = random_(); i < shown.size() && (all || steps.empty()); ++i, ++work) {
            if (const std::uint32_t unit = shown[(start + i) % shown.size()]; group_of_[unit] == from) {
                step(unit, to);
            }
        }
        for (std::size_t misses = 0; !has_room(to) && misses < 8 + steps.size();) {
            const std::uint32_t unit = pick(groups_[to].units);
            if (all && std::ranges::binary_search(model_.units[unit].screens, screen)) {
                ++misses;
            } else {
                step(unit, from);
            }
        }
        return has_room(to) && has_room(from);
    }

    bool fits() {
        const std::uint32_t from = steps.front().from;
        const std::uint32_t to = steps.back().from == from ? group_of_[steps.back().unit] : steps.back().from;
        return group_fits(to) && (steps.back().from == from || group_fits(from));
    }

    bool group_fits(std::uint32_t number) {
        Group& group = groups_[number];
        const bool fit = model_.fit(group.units, work);
        group.too_much = fit ? group.too_much : group.area;
        return fit;
    }

    const Affinities& model_;
    Grouping group_of_;
    std::vector<Group> groups_;
    std::vector<std::vector<Use>> uses_;  ///< By screen.
    double change_ = 0;
    std::minstd_rand random_{1};  ///< The standard fixes its sequence, so plans repeat everywhere.
};

/// Below this, a change in the model's cost is rounding.
constexpr double noise = 1e-9;

}  // namespace

Grouping refine_by_model(const Affinities& affinities, Grouping grouping, const std::stop_token& stop) {
    return Search{affinities, std::move(grouping)}.run(
        stop, [](double change) { return change < -noise; }, [] { return true; });
}

Grouping refine_by_count(const Affinities& affinities, Grouping grouping, const Layout& base,
                         LayoutEvaluator& evaluator, const std::stop_token& stop) {
    std::vector<std::uint32_t> textures = textures_for(base, affinities, grouping);
    const TextureMap map{textures, textures.size() + 1};
    std::vector<std::size_t> draws;
    for (const LayoutEvaluator::Screen& screen : evaluator.screens()) {
        draws.push_back(evaluator.draws(screen, map));
    }

    Search search{affinities, std::move(grouping)};
    std::vector<std::uint32_t> touched;
    std::vector<std::size_t> tried;
    const auto set_texture = [&](std::uint32_t unit, std::uint32_t group) {
        for (const std::uint32_t image : affinities.units[unit].images) {
            textures[image] = base.pages.size() + group;
        }
    };
    const auto apply = [&] {
        for (const Search::Step& step : search.steps) {
            set_texture(step.unit, search.grouping()[step.unit]);
        }
    };
    const auto worth = [&](double model_change) {
        touched.clear();
        for (const Search::Step& step : search.steps) {
            const std::vector<std::uint32_t>& screens = affinities.units[step.unit].screens;
            touched.insert(touched.end(), screens.begin(), screens.end());
        }
        std::ranges::sort(touched);
        touched.erase(std::ranges::unique(touched).begin(), touched.end());
        apply();
        tried.clear();
        double change = 0;
        for (const std::uint32_t index : touched) {
            const LayoutEvaluator::Screen& screen = evaluator.screens()[index];
            tried.push_back(evaluator.draws(screen, map));
            change += screen.weight * (static_cast<double>(tried.back()) - static_cast<double>(draws[index]));
            search.work += work_to_plan_a_quad * screen.boxes.size();
        }
        std::for_each(search.steps.rbegin(), search.steps.rend(),
                      [&](const Search::Step& step) { set_texture(step.unit, step.from); });
        return change < -noise || (change < noise && model_change < -noise);
    };
    return search.run(stop, worth, [&] {
        apply();
        for (std::size_t i = 0; i < touched.size(); ++i) {
            draws[touched[i]] = tried[i];
        }
        return true;
    });
}

}  // namespace batchwork
