#pragma once

#include <map>
#include <memory>
#include <stop_token>
#include <string>

#include "atlas/layout.hpp"
#include "batchwork/settings.hpp"
#include "core/recorded_frame.hpp"

namespace batchwork {

/// A frame that `auto` plans for.
struct Lesson {
    std::shared_ptr<const RecordedFrame> frame;
    double weight = 1;
};

using Lessons = std::map<std::string, Lesson>;

/// A snapshot of all that planning needs, so that it can run on any thread.
struct PlanRequest {
    ImageList images;
    Lessons lessons;
    Settings settings;
    std::vector<Strategy> strategies;  ///< The result takes no more draws than `single` or a tag strategy of these.
    std::shared_ptr<const Layout> current;  ///< If set, it is kept unless the search finds fewer draws.
    std::stop_token stop{};                 ///< Cuts the search short, for a result that is no longer wanted.
};

/// The pages of the `auto` strategy. The search is bounded by tries, so the same request gives the same layout.
Layout plan_pages(const PlanRequest& request);

}  // namespace batchwork
