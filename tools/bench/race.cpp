#include "race.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace bench {
namespace {

/// Peers blend straight alpha and round in their own ways, so a few pixels may differ by more than a little.
void check_same_picture(const Bitmap& ours, const Bitmap& theirs, const std::string& name) {
    std::size_t different = 0;
    std::size_t painted = 0;
    for (std::size_t i = 0; i < ours.pixels.size(); ++i) {
        const Color a = ours.pixels[i];
        const Color b = theirs.pixels[i];
        different += std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b)}) > 6 ? 1 : 0;
        painted += a != backdrop ? 1 : 0;
    }
    if (painted == 0 || different > painted / 200) {
        throw Error{fmt::format("{} draws another picture: {} pixels differ, of {} painted", name, different, painted)};
    }
}

}  // namespace

Race::Runner::~Runner() {
    if (system) {
        system->enter();
    }
}

void Race::Runner::run(std::size_t least_frames, double least_ms) {
    system->enter();
    double spent = 0;
    for (std::size_t frames = 0; frames < least_frames || spent < least_ms; ++frames) {
        spent += time_of([&] {
            world.step();
            times.push_back(time_of([&] { counts = system->draw(world); }));
        });
    }
    system->leave();
}

Race& Race::ours(const Prepare& prepare, const std::string& name) {
    runners_.emplace_back([=, this] {
        auto system = std::make_unique<Ours>(world_, name);
        prepare(*system, world_);
        return system;
    });
    return *this;
}

Race& Race::peers() {
    runners_.emplace_back([this] { return make_floor(world_); });
    runners_.emplace_back([this] { return make_sdl2(world_); });
    return *this;
}

std::vector<Result> Race::run() {
    constexpr int warm_up_frames = 3;
    constexpr int rounds = 7;
    constexpr double round_ms = 80;
    std::optional<Bitmap> reference;
    for (Runner& runner : runners_) {
        runner.world = world_;
        runner.system = runner.make();
        if (!runner.system) {
            continue;
        }
        runner.run(warm_up_frames, 0);
        runner.times.clear();
        if (measure_ == Measure::frame) {
            runner.system->enter();
            const Bitmap picture = runner.system->picture();
            runner.system->leave();
            check_same_picture(reference ? *reference : reference.emplace(picture), picture, runner.system->name);
        }
    }
    for (int round = 0; round < rounds; ++round) {
        for (Runner& runner : runners_) {
            if (runner.system) {
                runner.run(3, round_ms);
            }
        }
    }
    std::vector<Result> results;
    for (const Runner& runner : runners_) {
        if (runner.system) {
            results.push_back(
                {runner.system->name, quantile(runner.times, 0.5), runner.counts, quantile(runner.times, 0.99)});
        }
    }
    return results;
}

}  // namespace bench
