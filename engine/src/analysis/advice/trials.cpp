#include "analysis/advice/trials.hpp"

#include <fmt/format.h>

#include <numeric>

namespace batchwork::analysis {

Trials::Trials(std::span<const Case> all_cases, const Setup& present, std::stop_token stop_token)
    : cases{all_cases}, setup{present}, stop{std::move(stop_token)} {
    for (const Case& tried : cases) {
        Drawn& now = drawn.emplace_back();
        pixel_boxes(*tried.frame, now.boxes);
        const DrawPlan& plan = setup.plan(planner, *tried.frame, now.boxes);
        now.order = quad_numbers(*tried.frame, plan.spans);
        now.batches = plan.batches;
        draws.push_back(plan.counts.draw_calls);
    }
}

Advice Trials::blank(Advice::Kind kind) const {
    const std::size_t total = std::reduce(draws.begin(), draws.end());
    return {.kind = kind, .before = total, .after = total, .after_by_frame = draws};
}

void Trials::note(Advice& advice, std::size_t frame, const DrawPlan& plan) {
    advice.after = advice.after + plan.counts.draw_calls - advice.after_by_frame[frame];
    advice.after_by_frame[frame] = plan.counts.draw_calls;
}

std::vector<std::size_t> Trials::costliest() const {
    std::vector<std::size_t> frames(cases.size());
    std::iota(frames.begin(), frames.end(), 0);
    std::erase_if(frames, [&](std::size_t frame) { return draws[frame] <= 1; });
    std::ranges::sort(frames, {}, [&](std::size_t frame) { return std::pair{SIZE_MAX - draws[frame], frame}; });
    return frames;
}

std::string Trials::where(std::size_t frame) const {
    return cases.size() > 1 ? fmt::format(" on \"{}\"", cases[frame].name) : "";
}

}  // namespace batchwork::analysis
