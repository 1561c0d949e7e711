#include "cost_table.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace batchwork::hud {
namespace {

/// The duration of a round. A cell is shown until the next round ends, so it is at most twice this old.
constexpr double round_seconds = 0.4;

}  // namespace

void CostTable::set_axes(const std::vector<Strategy>& strategies, const Settings& settings, bool all_modes) {
    strategies_ = strategies;
    settings_ = settings;
    all_modes_ = all_modes;
    columns_ = {settings.batching};
    for (const Batching mode : batching_modes) {
        if (all_modes && settings.batching != mode) {
            columns_.emplace_back(mode);
        }
    }
}

void CostTable::advance(InspectedFrame& inspected, Atlases& atlases, const Settings& settings, bool all_modes,
                        bool at_once) {
    const Clock::time_point now = Clock::now();
    const double frame_seconds = seconds_between(std::exchange(last_call_, now), now);
    if (settings != settings_ || all_modes != all_modes_ || atlases.strategies() != strategies_) {
        set_axes(atlases.strategies(), settings, all_modes);
        at_once = true;
    }
    at_once = at_once || !frame_ || !frame_->current() || frame_seconds > round_seconds;
    if (at_once || finished_) {
        frame_ = inspected.recording();
        in_progress_.clear();
        round_start_ = now;
    }
    // Counting one frame ahead of schedule completes the round on time, however slow the frames are.
    const double due =
        at_once ? 1 : std::min(1.0, (seconds_between(round_start_, now) + frame_seconds) / round_seconds);
    const std::size_t cells = strategies_.size() * columns_.size();
    while (in_progress_.size() < static_cast<std::size_t>(due * cells)) {
        count_next(atlases);
    }
    finished_ = in_progress_.size() == cells;
    if (finished_) {
        published_ = in_progress_;
    }
}

void CostTable::count_next(Atlases& atlases) {
    Settings tried = settings_;
    tried.strategy = strategies_[in_progress_.size() / columns_.size()].id;
    tried.batching = columns_[in_progress_.size() % columns_.size()];
    std::optional<Cost>& cost = in_progress_.emplace_back();
    // The active settings always have pages, even while better ones are being planned.
    if (atlases.prepare(tried) || tried == settings_) {
        cost = {atlases.count(*frame_, tried), atlases.describe(tried), atlases.resident_bytes(*frame_, tried)};
    }
}

const Cost* CostTable::cost(std::size_t strategy, const Switches& switches) const {
    const auto column = std::ranges::find(columns_, switches);
    if (column == columns_.end()) {
        return nullptr;
    }
    const std::optional<Cost>& cost = published_[strategy * columns_.size() + (column - columns_.begin())];
    return cost ? &*cost : nullptr;
}

}  // namespace batchwork::hud
