#pragma once

#include <condition_variable>
#include <mutex>
#include <string>
#include <string_view>
#include <thread>

namespace cli {

/// Says on standard error, every two seconds, how far the work has come. Quick work prints nothing.
class ProgressLine {
public:
    explicit ProgressLine(std::string_view stage);

    /// May be called from any thread.
    void set(std::string_view stage, double fraction);

private:
    void print_until(const std::stop_token& stop);

    std::mutex mutex_;
    std::condition_variable_any stopped_;
    std::string stage_;
    double fraction_ = 0;
    std::jthread printer_;  ///< Last, so that it stops before the rest goes.
};

}  // namespace cli
