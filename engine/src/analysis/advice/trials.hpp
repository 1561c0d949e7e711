#pragma once

#include <algorithm>
#include <stop_token>
#include <string>
#include <vector>

#include "analysis/advice/outline.hpp"
#include "analysis/explain/setup.hpp"
#include "batchwork/advice.hpp"

namespace batchwork::analysis {

/// A frame to advise on.
struct Case {
    std::string name;
    std::shared_ptr<const RecordingState> recording;
    const Pass* frame;  ///< As the present settings draw it.
    Outline outline;
    bool has_invented_positions;  ///< See `SceneGraph`.
};

/// Other settings to try, with their pages.
struct Alternative {
    Advice::Kind kind;
    Setup setup;
};

/// The frames as they are drawn now, which each kind of advice tries its changes on.
struct Trials {
    struct Drawn {
        std::vector<PixelBox> boxes;
        std::vector<std::uint32_t> order;
        std::vector<Batch> batches;
    };

    Trials(std::span<const Case> all_cases, const Setup& present, std::stop_token stop_token);

    /// Advice that changes nothing yet.
    Advice blank(Advice::Kind kind) const;
    /// Notes what one frame takes under the advice.
    static void note(Advice& advice, std::size_t frame, const DrawPlan& plan);
    /// The frames that take more than one draw, the costliest first.
    std::vector<std::size_t> costliest() const;
    /// Such as ` on "shop"`, if there are several frames.
    std::string where(std::size_t frame) const;

    /// Starts a search that may plan about so many quads.
    void allow(std::size_t quads) { allowance = quads; }
    void spend(std::size_t quads) { allowance -= std::min(allowance, quads); }
    bool spent() const { return allowance == 0 || stop.stop_requested(); }

    std::span<const Case> cases;
    const Setup& setup;
    std::stop_token stop;
    std::vector<Drawn> drawn;  ///< By frame.
    std::vector<std::size_t> draws;
    DrawPlanner planner;
    std::size_t allowance = 0;
};

/// The settings within `most` that are worth trying and whose pages are planned. Starts planning the others, and
/// returns whether there were none.
bool list_alternatives(std::span<const Case> cases, const Setup& setup, const AdviceLimits& most, Atlases& atlases,
                       std::vector<Alternative>& out);

// Each adds advice that saves at least one draw.
void advise_on_settings(Trials& trials, std::span<const Alternative> alternatives, std::vector<Advice>& out);
void advise_on_pages(Trials& trials, std::vector<Advice>& out);
void advise_on_scenes(Trials& trials, std::vector<Advice>& out);

}  // namespace batchwork::analysis
