#pragma once

#include <array>
#include <batchwork/stats.hpp>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace batchwork::hud {

/// All that is measured of one frame.
struct Sample {
    FrameStats stats;
    std::optional<double> frame_ms;
    std::optional<double> gpu_ms;
    std::optional<double> hud_ms;
    std::optional<double> overdraw;
};

struct Figure {
    enum class Unit : std::uint8_t { count, bytes, milliseconds, times };

    const char* name;
    Unit unit;
    std::optional<double> (*read)(const Sample&);
    const char* hint;
};

/// The first is the frame's time.
std::span<const Figure> figures();

/// Each figure over the last frames.
class History {
public:
    void add(const Sample& sample);

    /// A ring that starts at `oldest`. What was not measured is below zero.
    std::span<const float> values(std::size_t figure) const { return rings_[figure]; }
    std::size_t oldest() const { return next_; }
    /// The latest value; for a time, which flickers, the median of the last few.
    std::string reading(std::size_t figure) const;

private:
    static constexpr std::size_t length = 120;

    std::vector<std::vector<float>> rings_{figures().size(), std::vector<float>(length, -1)};
    std::vector<std::optional<double>> latest_ = std::vector<std::optional<double>>(figures().size());
    std::size_t next_ = 0;
};

}  // namespace batchwork::hud
