#include "metrics.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <batchwork/comparison.hpp>

#include "ui/widgets.hpp"

namespace batchwork::hud {
namespace {

using Unit = Metric::Unit;

template <auto Member>
std::optional<double> of_sample(const FrameSample& sample) {
    return sample.*Member;
}

template <auto Member>
std::optional<double> of_stats(const FrameSample& sample) {
    return static_cast<double>(sample.stats.*Member);
}

template <auto Member>
std::optional<double> of_stage(const FrameSample& sample) {
    return sample.stats.cpu_ms.*Member;
}

// Each entry appears as a number in the matrix panel and as a graph in the graphs panel.
constexpr std::array all_metrics{
    Metric{"Frame", Unit::milliseconds, of_sample<&FrameSample::frame_ms>,
           "From one frame to the next, vsync included"},
    Metric{"Traverse", Unit::milliseconds, of_stage<&StageTimes::traverse>, "CPU: transforming and culling"},
    Metric{"Plan", Unit::milliseconds, of_stage<&StageTimes::plan>, "CPU: sorting and batching"},
    Metric{"Emit", Unit::milliseconds, of_stage<&StageTimes::emit>, "CPU: writing quads"},
    Metric{"Driver", Unit::milliseconds, of_stage<&StageTimes::execute>, "CPU: inside OpenGL"},
    Metric{"GPU", Unit::milliseconds, of_sample<&FrameSample::gpu_ms>, "By a timer query, a few frames ago"},
    Metric{"This HUD", Unit::milliseconds, of_sample<&FrameSample::hud_ms>,
           "CPU: counting, and laying out these windows"},
    Metric{"Overdraw", Unit::times, of_sample<&FrameSample::overdraw>, "How many times over the quads cover the view"},
    Metric{"Draw calls", Unit::count, of_stats<&FrameStats::draw_calls>, "The HUD's own are not counted"},
    Metric{"Refresh draws", Unit::count, of_stats<&FrameStats::refresh_draws>, "Those of them that renewed caches"},
    Metric{"Quads", Unit::count, of_stats<&FrameStats::quads>, "Those that are left after culling"},
    Metric{"Texture binds", Unit::count, of_stats<&FrameStats::texture_binds>, "Of pages, the first included"},
    Metric{"Shader changes", Unit::count, of_stats<&FrameStats::shader_changes>, "The first included"},
    Metric{"Blend changes", Unit::count, of_stats<&FrameStats::blend_changes>, "The first included"},
    Metric{"Quads sent", Unit::bytes, of_stats<&FrameStats::uploaded_bytes>, "Uploaded in this frame"},
    Metric{"Tables sent", Unit::bytes, of_stats<&FrameStats::table_bytes>, "Transforms, places and material values"},
    Metric{"Pixels sent", Unit::bytes, of_stats<&FrameStats::texture_bytes>, "Uploaded to pages in this frame"},
};

}  // namespace

std::span<const Metric> metrics() {
    return all_metrics;
}

void MetricHistory::add(const FrameSample& sample) {
    for (std::size_t metric = 0; metric < all_metrics.size(); ++metric) {
        latest_[metric] = all_metrics[metric].read(sample);
        rings_[metric][next_] = static_cast<float>(latest_[metric].value_or(-1));
    }
    next_ = (next_ + 1) % length;
}

std::string MetricHistory::format_latest(std::size_t metric) const {
    const Unit unit = all_metrics[metric].unit;
    if (unit == Unit::milliseconds) {
        std::array<float, 30> recent{};
        std::size_t count = 0;
        for (std::size_t age = 1; age <= recent.size(); ++age) {
            recent[count] = rings_[metric][(next_ + length - age) % length];
            count += recent[count] >= 0 ? 1 : 0;
        }
        std::nth_element(recent.begin(), recent.begin() + count / 2, recent.begin() + count);
        const float median = recent[count / 2];
        return count == 0 ? "-" : fmt::format("{:.{}f} ms", median, median < 1 ? 2 : 1);
    }
    if (!latest_[metric]) {
        return "-";
    }
    const auto whole = static_cast<std::size_t>(*latest_[metric]);
    return unit == Unit::times   ? fmt::format("{:.2f}×", *latest_[metric])
           : unit == Unit::bytes ? format_bytes(whole)
                                 : format_count(whole);
}

}  // namespace batchwork::hud
