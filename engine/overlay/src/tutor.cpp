#include "tutor.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace batchwork::hud {
namespace {

/// Each lesson sets the planner going again, and makes every later plan slower.
constexpr double seconds_between_lessons = 2;
constexpr std::size_t most_lessons = 32;
constexpr std::string_view lesson_prefix = "running frame ";

}  // namespace

void Tutor::consider(const Recording& frame, Atlases& atlases) {
    if (frame.images().identity() != images_) {
        *this = {};
        images_ = frame.images().identity();
    } else if (seconds_between(last_look_, Clock::now()) < seconds_between_lessons) {
        return;
    }
    last_look_ = Clock::now();
    const auto is_ours = [](const std::string& name) { return name.starts_with(lesson_prefix); };
    if (!std::ranges::all_of(atlases.learned(), is_ours)) {
        return;
    }
    bool news = false;
    for (std::size_t quad = 0; quad < frame.quads(); ++quad) {
        if (const Image image = frame.image(quad)) {
            taught_.resize(std::max<std::size_t>(taught_.size(), image.index + 1));
            news = std::exchange(taught_[image.index], image) != image || news;
        }
    }
    if (news) {
        atlases.learn(fmt::format("{}{}", lesson_prefix, 1 + lessons_++ % most_lessons), frame);
    }
}

}  // namespace batchwork::hud
