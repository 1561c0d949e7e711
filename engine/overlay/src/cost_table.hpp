#pragma once

#include <batchwork/atlases.hpp>
#include <optional>
#include <vector>

#include "clock.hpp"
#include "inspected_frame.hpp"

namespace batchwork::hud {

/// What one frame costs under one strategy and batching mode.
struct Cost {
    FrameCounts counts;
    LayoutStats layout;
    std::size_t resident_bytes = 0;
};

/// A table of what the frame would cost under each strategy and batching mode. It is updated in rounds, which spread
/// the work over several frames: a round records one frame, counts a few cells of the table in each frame that follows,
/// and publishes all cells together so that they are comparable.
class CostTable {
public:
    /// Counts the cells that are due in this frame. Each strategy is counted with the active switches and, if
    /// `all_modes` is set, in every batching mode too. With `at_once`, a whole round is completed in this call.
    void advance(InspectedFrame& inspected, Atlases& atlases, const Settings& settings, bool all_modes, bool at_once);

    const std::vector<Strategy>& strategies() const { return strategies_; }
    /// Returns a published cell, or null if its pages are still being planned or the table has no such column.
    const Cost* cost(std::size_t strategy, const Switches& switches) const;
    /// Returns the frame of the round that the latest `advance` completed, or null if it completed none.
    const Recording* finished() const { return finished_ ? &*frame_ : nullptr; }

private:
    void set_axes(const std::vector<Strategy>& strategies, const Settings& settings, bool all_modes);
    void count_next(Atlases& atlases);

    Settings settings_;
    bool all_modes_ = false;
    std::vector<Strategy> strategies_;
    std::vector<Switches> columns_;
    std::vector<std::optional<Cost>> published_;  ///< Indexed by strategy, then by column.
    std::vector<std::optional<Cost>> in_progress_;
    std::optional<Recording> frame_;
    bool finished_ = false;
    Clock::time_point round_start_;
    Clock::time_point last_call_;
};

}  // namespace batchwork::hud
