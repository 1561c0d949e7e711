#pragma once

#include <chrono>
#include <utility>

namespace batchwork {

class Stopwatch {
public:
    /// Returns the milliseconds since the previous lap, or since construction, and starts a new lap.
    double lap() {
        const Clock::time_point now = Clock::now();
        return std::chrono::duration<double, std::milli>{now - std::exchange(last_, now)}.count();
    }

private:
    using Clock = std::chrono::steady_clock;
    Clock::time_point last_ = Clock::now();
};

}  // namespace batchwork
