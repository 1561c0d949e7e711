#include "atlas_trainer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace batchwork::hud {
namespace {

/// Each training frame restarts the planner and slows every later plan, so their rate and number are limited.
constexpr double seconds_between_observations = 2;
constexpr std::size_t max_training_frames = 32;
constexpr std::string_view training_frame_prefix = "running frame ";

}  // namespace

void AtlasTrainer::observe(const Recording& frame, Atlases& atlases) {
    if (frame.images().identity() != images_) {
        *this = {};
        images_ = frame.images().identity();
    } else if (seconds_between(last_observed_, Clock::now()) < seconds_between_observations) {
        return;
    }
    last_observed_ = Clock::now();
    const auto is_ours = [](const std::string& name) { return name.starts_with(training_frame_prefix); };
    if (!std::ranges::all_of(atlases.learned(), is_ours)) {
        return;
    }
    bool has_new_image = false;
    for (std::size_t quad = 0; quad < frame.quads(); ++quad) {
        if (const Image image = frame.image(quad)) {
            seen_.resize(std::max<std::size_t>(seen_.size(), image.index + 1));
            has_new_image = std::exchange(seen_[image.index], image) != image || has_new_image;
        }
    }
    if (has_new_image) {
        atlases.learn(fmt::format("{}{}", training_frame_prefix, 1 + frames_learned_++ % max_training_frames), frame);
    }
}

}  // namespace batchwork::hud
