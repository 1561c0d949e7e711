#include "race.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "workloads/painters.hpp"

namespace bench {
namespace {

/// Peers blend and round in their own ways, so a few pixels may differ by more than a little.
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

void Race::Runner::run(int burst_frames, std::size_t least_bursts, double least_ms) {
    system->enter();
    double spent = 0;
    for (std::size_t bursts = 0; bursts < least_bursts || spent < least_ms; ++bursts) {
        double drawing = 0;
        spent += time_of([&] {
            for (int frame = 1; frame <= burst_frames; ++frame) {
                world.step();
                const Sync sync = frame == burst_frames ? Sync::finish : Sync::flush;
                drawing += time_of([&] { counts = system->draw(world, sync); });
            }
        });
        times.push_back(drawing / burst_frames);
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

Race& Race::ours_under(Switches switches, const Prepare& prepare, const std::string& name) {
    const auto switched = [=](Ours& system, const World& world) {
        system.renderer.settings().batching = switches;
        prepare(system, world);
    };
    return ours(switched, name);
}

Race& Race::ours_and_edits(const Prepare& prepare) {
    const auto without_rendering = [=](Ours& system, const World& world) {
        prepare(system, world);
        system.renderer.render(system.scene, system.view);
        system.renders = false;
    };
    ours(prepare);
    return measure_ == Measure::submit ? ours(without_rendering, "edits") : *this;
}

Race& Race::sdl2(const Paint& paint) {
    return sdl2(Atlas{world_.pictures}, paint);
}

Race& Race::sdl2(const Atlas& atlas, const Paint& paint) {
    runners_.emplace_back([=] { return make_sdl2(atlas, paint); });
    return *this;
}

Race& Race::peers() {
    runners_.emplace_back([this] { return make_floor(world_); });
    return sdl2(paint_sprites);
}

Race& Race::plain_sdl2() {
    runners_.emplace_back([this] { return make_plain_sdl2(world_); });
    return *this;
}

Race& Race::ending_frames_with(Sync sync) {
    burst_frames_ = sync == Sync::flush ? 8 : 1;
    return *this;
}

std::vector<Result> Race::run() {
    // Six frames change every actor's image before the pictures are compared. Sixty replace most of a horde.
    const int warm_up_frames = measure_ == Measure::frame ? 6 : 60;
    constexpr int rounds = 7;
    constexpr double round_ms = 80;
    std::optional<Bitmap> reference;
    for (Runner& runner : runners_) {
        runner.world = world_;
        runner.system = runner.make();
        if (!runner.system) {
            continue;
        }
        runner.run(burst_frames_, (warm_up_frames + burst_frames_ - 1) / burst_frames_, 0);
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
                runner.run(burst_frames_, burst_frames_ > 1 ? 1 : 3, round_ms);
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
