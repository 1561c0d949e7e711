#include "result.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <sstream>

namespace bench {

std::string to_line(const Result& result) {
    const auto or_absent = [](const auto& figure) { return figure ? static_cast<double>(*figure) : -1; };
    return fmt::format("{} {} {} {} {}|{}\n", result.system, result.ms, or_absent(result.counts.draw_calls),
                       or_absent(result.counts.uploaded_bytes), or_absent(result.p99_ms), result.note);
}

Result from_line(const std::string& line) {
    std::istringstream fields{line};
    Result result;
    fields >> result.system >> result.ms;
    const auto read = [&]<class T>(std::optional<T>& figure) {
        double value = -1;
        fields >> value;
        figure = value < 0 ? std::nullopt : std::optional{static_cast<T>(value)};
    };
    read(result.counts.draw_calls);
    read(result.counts.uploaded_bytes);
    read(result.p99_ms);
    std::getline(fields.ignore(), result.note);
    return result;
}

double quantile(std::vector<double> samples, double share) {
    std::ranges::sort(samples);
    return samples[static_cast<std::size_t>(share * (samples.size() - 1))];
}

double time_of(const std::function<void()>& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::milli>{std::chrono::steady_clock::now() - start}.count();
}

double median_time_of(int runs, const std::function<void()>& work) {
    std::vector<double> times(runs);
    std::ranges::generate(times, [&] { return time_of(work); });
    return quantile(times, 0.5);
}

}  // namespace bench
