#include "errand.hpp"

namespace batchwork::hud {

void Errand::start(std::function<std::string(const Report&)> work) {
    progress_ = {"working"};
    result_ = std::async(std::launch::async, std::move(work), Report{[this](std::string_view stage, double fraction) {
                             const std::scoped_lock lock{mutex_};
                             progress_ = {std::string{stage}, fraction};
                         }});
}

std::optional<Errand::Progress> Errand::progress() {
    const std::scoped_lock lock{mutex_};
    return result_.valid() ? std::optional{progress_} : std::nullopt;
}

std::optional<Message> Errand::take_result(bool wait) {
    if (!result_.valid() || (!wait && result_.wait_for(std::chrono::seconds{0}) != std::future_status::ready)) {
        return std::nullopt;
    }
    try {
        return Message{.text = result_.get(), .stays = true};
    } catch (const std::exception& error) {
        return Message{error.what(), true};
    }
}

}  // namespace batchwork::hud
