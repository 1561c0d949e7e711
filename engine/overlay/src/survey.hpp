#pragma once

#include <batchwork/atlases.hpp>
#include <optional>
#include <vector>

#include "clock.hpp"
#include "subject.hpp"

namespace batchwork::hud {

struct Cost {
    FrameCounts counts;
    LayoutStats layout;
    std::size_t resident_bytes = 0;
};

/// What the frame costs under settings that are not in force. It works in rounds: a round records one frame, counts
/// a few cells in each frame that follows, and publishes them together, so that they can be compared.
class Survey {
public:
    /// With `all_modes`, each strategy is counted in every mode as well as with the switches in force.
    /// With `at_once`, a whole round is made now.
    void advance(Subject& subject, Atlases& atlases, const Settings& settings, bool all_modes, bool at_once);

    const std::vector<Strategy>& strategies() const { return strategies_; }
    /// Null while its pages are being planned.
    const Cost* cost(std::size_t strategy, const Switches& switches) const;
    /// The frame of the round that ended in this call to `advance`, if one did.
    const Recording* finished() const { return finished_ ? &*frame_ : nullptr; }

private:
    void lay_out(const std::vector<Strategy>& strategies, const Settings& settings, bool all_modes);
    void count_next(Atlases& atlases);

    Settings settings_;
    bool all_modes_ = false;
    std::vector<Strategy> strategies_;
    std::vector<Switches> columns_;
    std::vector<std::optional<Cost>> published_;  ///< By strategy, then by column.
    std::vector<std::optional<Cost>> counting_;
    std::optional<Recording> frame_;
    bool finished_ = false;
    Clock::time_point round_start_;
    Clock::time_point last_call_;
};

}  // namespace batchwork::hud
