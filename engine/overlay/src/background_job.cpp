#include "background_job.hpp"

namespace batchwork::hud {

BackgroundJob::~BackgroundJob() {
    result_.wait();
}

void BackgroundJob::start(std::function<std::string(const ProgressCallback&)> work) {
    progress_ = {"working"};
    const ProgressCallback report = [this](std::string_view stage, double fraction) {
        const std::scoped_lock lock{mutex_};
        progress_ = {std::string{stage}, fraction};
    };
    result_ = Task<std::string>{[run = std::move(work), report] { return run(report); }};
}

std::optional<BackgroundJob::Progress> BackgroundJob::progress() {
    const std::scoped_lock lock{mutex_};
    return result_.valid() ? std::optional{progress_} : std::nullopt;
}

std::optional<Message> BackgroundJob::take_result(bool wait) {
    if (!result_.valid() || (!wait && !result_.ready())) {
        return std::nullopt;
    }
    try {
        return Message{.text = result_.get(), .stays = true};
    } catch (const std::exception& error) {
        return Message{error.what(), true};
    }
}

}  // namespace batchwork::hud
