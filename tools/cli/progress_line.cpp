#include "cli/progress_line.hpp"

#include <fmt/format.h>

#include <chrono>
#include <cstdio>

namespace cli {

ProgressLine::ProgressLine(std::string_view stage)
    : stage_{stage}, printer_{[this](const std::stop_token& stop) { print_until(stop); }} {}

void ProgressLine::set(std::string_view stage, double fraction) {
    const std::scoped_lock lock{mutex_};
    stage_ = stage;
    fraction_ = fraction;
}

void ProgressLine::print_until(const std::stop_token& stop) {
    constexpr std::chrono::seconds period{2};
    std::unique_lock lock{mutex_};
    for (auto elapsed = period; !stopped_.wait_for(lock, stop, period, [&] { return stop.stop_requested(); });
         elapsed += period) {
        const std::string share = fraction_ > 0 ? fmt::format(" {:.0f}%", 100 * fraction_) : "";
        std::fputs(fmt::format("{:4} s  {}{}\n", elapsed.count(), stage_, share).c_str(), stderr);
    }
}

}  // namespace cli
