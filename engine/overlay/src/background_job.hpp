#pragma once

#include <batchwork/tasks.hpp>
#include <functional>
#include <mutex>
#include <optional>
#include <string>

#include "clock.hpp"

namespace batchwork::hud {

/// A notice that the HUD shows at the bottom of its window.
struct Message {
    std::string text;
    bool problem = false;
    bool stays = problem;  ///< If true, it shows until it is clicked or replaced.
    Clock::time_point time = Clock::now();
};

/// Runs one slow job at a time, such as an export, as a task. The job continues when its panel is closed.
class BackgroundJob {
public:
    struct Progress {
        std::string stage;
        double fraction = 0;
    };
    using ProgressCallback = std::function<void(std::string_view stage, double fraction)>;

    /// Finishes the work, even if it has not started, so that closing the HUD never drops an export.
    ~BackgroundJob();

    /// Starts `work`, which returns the text to show the user or throws. No other job may be running.
    void start(std::function<std::string(const ProgressCallback&)> work);

    /// Returns the job's latest progress report, or nothing if no job is running.
    std::optional<Progress> progress();
    /// Returns the job's text or error once, after it has ended. With `wait`, blocks until then.
    std::optional<Message> take_result(bool wait);

private:
    std::mutex mutex_;
    Progress progress_;
    Task<std::string> result_;
};

}  // namespace batchwork::hud
