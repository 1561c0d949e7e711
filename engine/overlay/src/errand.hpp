#pragma once

#include <batchwork/tasks.hpp>
#include <functional>
#include <mutex>
#include <optional>
#include <string>

#include "clock.hpp"

namespace batchwork::hud {

struct Message {
    std::string text;
    bool problem = false;
    bool stays = problem;  ///< Until it is clicked or replaced.
    Clock::time_point time = Clock::now();
};

/// Slow work, such as an export, on a thread of its own. It goes on when its panel is left.
class Errand {
public:
    struct Progress {
        std::string stage;
        double fraction = 0;
    };
    using Report = std::function<void(std::string_view stage, double fraction)>;

    /// Finishes the work, even if it has not started, so that closing the HUD never drops an export.
    ~Errand();

    /// `work` returns what to tell the user, or throws. None may be running.
    void start(std::function<std::string(const Report&)> work);

    /// Unset while none is running.
    std::optional<Progress> progress();
    /// Once, when the work has ended.
    std::optional<Message> take_result(bool wait);

private:
    std::mutex mutex_;
    Progress progress_;
    Task<std::string> result_;
};

}  // namespace batchwork::hud
