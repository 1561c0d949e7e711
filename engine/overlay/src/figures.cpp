#include "figures.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <batchwork/comparison.hpp>

#include "ui/widgets.hpp"

namespace batchwork::hud {
namespace {

using Unit = Figure::Unit;

template <auto Member>
std::optional<double> of_sample(const Sample& sample) {
    return sample.*Member;
}

template <auto Member>
std::optional<double> of_stats(const Sample& sample) {
    return static_cast<double>(sample.stats.*Member);
}

template <auto Member>
std::optional<double> of_stage(const Sample& sample) {
    return sample.stats.cpu_ms.*Member;
}

// A line here is a figure beside the matrix and a graph.
constexpr std::array all_figures{
    Figure{"Frame", Unit::milliseconds, of_sample<&Sample::frame_ms>, "From one frame to the next, vsync included"},
    Figure{"Traverse", Unit::milliseconds, of_stage<&StageTimes::traverse>, "CPU: transforming and culling"},
    Figure{"Plan", Unit::milliseconds, of_stage<&StageTimes::plan>, "CPU: sorting and batching"},
    Figure{"Emit", Unit::milliseconds, of_stage<&StageTimes::emit>, "CPU: writing quads"},
    Figure{"Driver", Unit::milliseconds, of_stage<&StageTimes::execute>, "CPU: inside OpenGL"},
    Figure{"GPU", Unit::milliseconds, of_sample<&Sample::gpu_ms>, "By a timer query, a few frames ago"},
    Figure{"This HUD", Unit::milliseconds, of_sample<&Sample::hud_ms>, "CPU: counting, and laying out these windows"},
    Figure{"Overdraw", Unit::times, of_sample<&Sample::overdraw>, "How many times over the quads cover the view"},
    Figure{"Draw calls", Unit::count, of_stats<&FrameStats::draw_calls>, "The HUD's own are not counted"},
    Figure{"Refresh draws", Unit::count, of_stats<&FrameStats::refresh_draws>, "Those of them that renewed caches"},
    Figure{"Quads", Unit::count, of_stats<&FrameStats::quads>, "Those that are left after culling"},
    Figure{"Texture binds", Unit::count, of_stats<&FrameStats::texture_binds>, "Of pages, the first included"},
    Figure{"Shader changes", Unit::count, of_stats<&FrameStats::shader_changes>, "The first included"},
    Figure{"Blend changes", Unit::count, of_stats<&FrameStats::blend_changes>, "The first included"},
    Figure{"Quads sent", Unit::bytes, of_stats<&FrameStats::uploaded_bytes>, "Uploaded in this frame"},
    Figure{"Tables sent", Unit::bytes, of_stats<&FrameStats::table_bytes>, "Transforms, places and material values"},
    Figure{"Pixels sent", Unit::bytes, of_stats<&FrameStats::texture_bytes>, "Uploaded to pages in this frame"},
};

}  // namespace

std::span<const Figure> figures() {
    return all_figures;
}

void History::add(const Sample& sample) {
    for (std::size_t figure = 0; figure < all_figures.size(); ++figure) {
        latest_[figure] = all_figures[figure].read(sample);
        rings_[figure][next_] = static_cast<float>(latest_[figure].value_or(-1));
    }
    next_ = (next_ + 1) % length;
}

std::string History::reading(std::size_t figure) const {
    const Unit unit = all_figures[figure].unit;
    if (unit == Unit::milliseconds) {
        std::array<float, 30> recent{};
        std::size_t count = 0;
        for (std::size_t age = 1; age <= recent.size(); ++age) {
            recent[count] = rings_[figure][(next_ + length - age) % length];
            count += recent[count] >= 0 ? 1 : 0;
        }
        std::nth_element(recent.begin(), recent.begin() + count / 2, recent.begin() + count);
        const float median = recent[count / 2];
        return count == 0 ? "-" : fmt::format("{:.{}f} ms", median, median < 1 ? 2 : 1);
    }
    if (!latest_[figure]) {
        return "-";
    }
    const auto whole = static_cast<std::size_t>(*latest_[figure]);
    return unit == Unit::times   ? fmt::format("{:.2f}×", *latest_[figure])
           : unit == Unit::bytes ? format_bytes(whole)
                                 : grouped(whole);
}

}  // namespace batchwork::hud
