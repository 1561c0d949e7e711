#pragma once

#include <array>
#include <iterator>
#include <memory>

#include "base/access.hpp"
#include "batchwork/recording.hpp"
#include "frame/frame.hpp"

namespace batchwork {

/// What the copies of a `Recording` share. It never changes.
struct RecordingState {
    Frame frame;  ///< Every pass owns its quads.
    View view;
    Version recorded_at = 0;
    /// The main pass with only the spans that each state of the switches draws, so that its quads have no gaps in
    /// their numbers. Where a switch makes no difference, states share a pass.
    std::array<std::shared_ptr<const Pass>, 4> main_passes;

    static std::size_t index_of(const Switches& switches) {
        return (switches.caches ? 1 : 0) + (switches.occlude ? 2 : 0);
    }
    const Pass& under(const Switches& switches) const { return *main_passes[index_of(switches)]; }
    /// The offscreen passes that are drawn under these switches, in order.
    PassList offscreen_passes_under(const Switches& switches) const {
        PassList passes;
        std::ranges::copy_if(frame.offscreen_passes(), std::back_inserter(passes), [&](const auto& pass) {
            return condition::hold(pass->conditions, condition::met_by(switches));
        });
        return passes;
    }
    /// With no cached pictures, and with every tile.
    const Pass& plain() const { return *main_passes[0]; }
};

inline const Pass& main_pass_of(const Recording& recording, const Switches& switches) {
    return Access::impl(recording)->under(switches);
}

}  // namespace batchwork
