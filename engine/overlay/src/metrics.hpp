#pragma once

#include <array>
#include <batchwork/stats.hpp>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace batchwork::hud {

/// Everything that is measured about one frame. A value is unset if it was not measured.
struct FrameSample {
    FrameStats stats;
    std::optional<double> frame_ms;
    std::optional<double> gpu_ms;
    std::optional<double> hud_ms;
    std::optional<double> overdraw;
};

/// A number that the HUD shows for each frame, with the function that reads it from a sample.
struct Metric {
    enum class Unit : std::uint8_t { count, bytes, milliseconds, times };

    const char* name;
    Unit unit;
    std::optional<double> (*read)(const FrameSample&);
    const char* hint;
};

/// Returns every metric in display order. The first is the frame time.
std::span<const Metric> metrics();

/// Stores the value of each metric over the most recent frames.
class MetricHistory {
public:
    void add(const FrameSample& sample);

    /// Returns a ring buffer whose oldest value is at `oldest()`. Values that were not measured are negative.
    std::span<const float> values(std::size_t metric) const { return rings_[metric]; }
    std::size_t oldest() const { return next_; }
    /// Formats the latest value with its unit. Times fluctuate, so they show the median of recent frames.
    std::string format_latest(std::size_t metric) const;

private:
    static constexpr std::size_t length = 120;

    std::vector<std::vector<float>> rings_{metrics().size(), std::vector<float>(length, -1)};
    std::vector<std::optional<double>> latest_ = std::vector<std::optional<double>>(metrics().size());
    std::size_t next_ = 0;
};

}  // namespace batchwork::hud
