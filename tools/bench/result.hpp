#pragma once

#include <span>
#include <string>

#include "systems/system.hpp"

namespace bench {

/// One system's figure for one measure of one workload.
struct Result {
    std::string system;
    double ms = 0;  ///< The median.
    Counts counts{};
    std::optional<double> p99_ms{};
    std::string note{};  ///< Any other figure, in words.
};

/// One line, for a child process to hand its results to its parent.
std::string to_line(const Result& result);
Result from_line(const std::string& line);

double quantile(std::vector<double> samples, double share);
/// Calls `work`, and returns the milliseconds that it took.
double time_of(const std::function<void()>& work);
/// The median of several runs.
double median_time_of(int runs, const std::function<void()>& work);

}  // namespace bench
