#pragma once

#include <map>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>

#include "atlas/layout/layout.hpp"
#include "atlas/layout/saved_plan.hpp"
#include "batchwork/settings.hpp"
#include "frame/recording_state.hpp"

namespace batchwork {

/// A frame that `auto` plans for.
struct LearnedFrame {
    std::shared_ptr<const RecordingState> recording;
    double weight = 1;
};

using LearnedFrames = std::map<std::string, LearnedFrame>;

/// A snapshot of all that making a layout needs, so that it can be done on any thread.
struct PlanRequest {
    ImageList images;
    LearnedFrames learned_frames;
    Strategy strategy;
    Settings settings;
    std::vector<Strategy> rivals;           ///< `auto` takes no more draws than `single` or a tag strategy of these.
    std::shared_ptr<const SavedPlan> kept;  ///< If set, it is extended, not replaced.
    std::shared_ptr<const Layout> current;  ///< If set, `auto` keeps it unless it finds a cheaper one.
    /// The pages of `single`, if it has some. Without them, it is packed afresh to be compared with.
    std::shared_ptr<const Layout> single;
    std::stop_token stop;  ///< Cuts the search short, for a result that is no longer wanted.
};

/// The pages of any strategy, or nothing where `auto` has none yet and finds none clearly better than `single` has.
/// Searches are bounded by counted work, so the same request gives the same layout.
std::optional<Layout> plan_pages(const PlanRequest& request);

}  // namespace batchwork
