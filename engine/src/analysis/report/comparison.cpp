#include "batchwork/comparison.hpp"

#include <algorithm>

#include "analysis/explain/lower_bound.hpp"
#include "base/jobs.hpp"

namespace batchwork {

const StrategyCost& Comparison::chosen() const {
    return *std::ranges::find(strategies, settings.strategy, &StrategyCost::id);
}

Comparison compare(const Document& document, Atlases& atlases, const Settings& settings, const AdviceLimits& most) {
    atlases.prepare(settings);  // Refuses a strategy that does not exist.
    const std::vector<Strategy> strategies = atlases.strategies();
    Settings tried = settings;
    // The worker thread plans `auto` while the others are packed.
    tried.strategy = strategies.back().id;
    atlases.prepare(tried);

    std::vector<Advisor::Subject> subjects;
    subjects.reserve(document.screens.size());
    for (const Screen& screen : document.screens) {
        subjects.push_back({Recording{screen.scene, screen.view}, &screen.scene, screen.id});
        analysis::check_recording(subjects.back().frame, atlases);
    }
    Comparison comparison{settings, {}, {}};
    std::vector<analysis::Setup> setups;
    for (const Strategy& strategy : strategies) {
        tried.strategy = strategy.id;
        if (strategy.kind == Strategy::Kind::planned) {
            atlases.settle();
        }
        setups.emplace_back(tried, atlases);
        comparison.strategies.push_back(
            {strategy.id, atlases.describe(tried), 0, 0, std::vector<ScreenCost>(subjects.size())});
    }

    // Meanwhile the worker thread plans the pages of the settings that advice will try.
    Advisor advisor{subjects, settings, atlases, most};
    parallel_for(subjects.size(), [&](std::size_t screen) {
        const Pass& frame = main_pass_of(subjects[screen].frame, settings.batching);
        DrawPlanner planner;
        analysis::BoundFinder finder{frame};
        for (std::size_t i = 0; i < setups.size(); ++i) {
            const DrawPlan& plan = setups[i].plan(planner, frame, finder.boxes());
            comparison.strategies[i].screens[screen] = {
                subjects[screen].name, plan.counts, setups[i].layout->resident_bytes(frame.images, settings.batching),
                finder.bound(plan, setups[i].binding().map())};
        }
    });
    for (StrategyCost& strategy : comparison.strategies) {
        for (const ScreenCost& screen : strategy.screens) {
            strategy.draw_calls += screen.counts.draw_calls;
            strategy.lower_bound += screen.lower_bound;
        }
    }
    if (!advisor.complete()) {
        atlases.settle();
        advisor = Advisor{subjects, settings, atlases, most};
    }
    comparison.advice = advisor.advise();
    return comparison;
}

}  // namespace batchwork
