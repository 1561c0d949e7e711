// Why screens are over a budget of draw calls.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "analysis/explain/phrases.hpp"
#include "batchwork/comparison.hpp"
#include "batchwork/explanation.hpp"

namespace batchwork {
namespace {

using analysis::counted;

/// Counts the breaks by reason, and explains one of those that recur most.
std::string causes_of(const Explanation& explanation, const Scene& scene) {
    const std::span<const Draw> draws = explanation.draws();
    std::map<Reason, std::size_t> by_reason;
    // By reason and the pages on either side: how many there are, and the last.
    std::map<std::tuple<Reason, std::uint32_t, std::uint32_t>, std::pair<std::size_t, std::size_t>> alike;
    const auto page_of = [&](std::size_t draw) { return draws[draw].pages.empty() ? 0 : draws[draw].pages.front(); };
    for (std::size_t draw = 1; draw < draws.size(); ++draw) {
        const Reason reason = draws[draw].reason;
        ++by_reason[reason];
        const std::uint32_t before = reason == Reason::texture ? page_of(draw - 1) : 0;
        const std::uint32_t after = reason == Reason::texture ? page_of(draw) : 0;
        auto& [count, last] = alike[{reason, std::min(before, after), std::max(before, after)}];
        ++count;
        last = draw;
    }
    if (alike.empty()) {
        return fmt::format("  Cause: {}\n", explanation.why(0, &scene));
    }
    std::vector<std::string> counts;
    counts.reserve(by_reason.size());
    for (const auto& [reason, count] : by_reason) {
        counts.push_back(fmt::format("{} {}", count, name_of(reason)));
    }
    const auto [count, example] =
        std::ranges::max_element(alike, {}, [](const auto& kind) { return kind.second.first; })->second;
    return fmt::format("  Breaks: {}.\n  Cause, at draw {}{}: {}\n", fmt::join(counts, ", "), example + 1,
                       count > 1 ? fmt::format(" and {} more like it", count - 1) : "",
                       explanation.why(example, &scene));
}

/// The advice that helps the screen most, if possible without changing the picture.
std::string remedy_for(const Comparison& comparison, std::size_t screen) {
    const std::size_t now = comparison.chosen().screens[screen].counts.draw_calls;
    const auto best = std::ranges::min_element(comparison.advice, {}, [&](const Advice& advice) {
        return std::tuple{advice.after_by_frame[screen] >= now, advice.changes_picture(),
                          advice.after_by_frame[screen]};
    });
    if (best == comparison.advice.end() || best->after_by_frame[screen] >= now) {
        return {};
    }
    return fmt::format("  Advice: {}, for {}.{}{}\n", best->change, counted(best->after_by_frame[screen], "draw call"),
                       best->caveat.empty() ? "" : " ", best->caveat);
}

}  // namespace

std::vector<std::string> over_budget(const Comparison& comparison, const Document& document, Atlases& atlases,
                                     std::size_t max_draws) {
    std::vector<std::string> faults;
    const StrategyCost& chosen = comparison.chosen();
    for (std::size_t i = 0; i < chosen.screens.size(); ++i) {
        const ScreenCost& cost = chosen.screens[i];
        if (cost.counts.draw_calls > max_draws) {
            const Screen& screen = document.screens[i];
            const Explanation explanation{Recording{screen.scene, screen.view}, comparison.settings, atlases};
            faults.push_back(fmt::format(
                "screen \"{}\" takes {} under {}, {} over the budget of {}; its lower bound is {}\n{}{}", cost.id,
                counted(cost.counts.draw_calls, "draw call"), chosen.id, cost.counts.draw_calls - max_draws, max_draws,
                cost.lower_bound, causes_of(explanation, screen.scene), remedy_for(comparison, i)));
        }
    }
    return faults;
}

}  // namespace batchwork
