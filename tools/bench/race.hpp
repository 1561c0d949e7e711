#pragma once

#include "result.hpp"
#include "systems/ours.hpp"

namespace bench {

enum class Measure : std::uint8_t {
    submit,  ///< What the CPU spends: the driver checks and copies, but draws nothing.
    frame,   ///< The whole frame as drawn.
    load,    ///< Work that is done once.
};

/// Times several systems on one world, in turns, so that a change in the machine's speed touches them alike.
class Race {
public:
    using Prepare = std::function<void(Ours&, const World&)>;

    Race(Measure measure, World world) : measure_{measure}, world_{std::move(world)} {}

    Race& ours(const Prepare& prepare, const std::string& name = "batchwork");
    /// Adds ourselves again, with other switches.
    Race& ours_under(Switches switches, const Prepare& prepare, const std::string& name);
    /// Adds ourselves and, under `submit`, the game's calls to the scene with no rendering. No renderer behind the
    /// same calls could take less than those.
    Race& ours_and_edits(const Prepare& prepare);
    /// Adds SDL2, over an atlas of the world's pictures or over the one given.
    Race& sdl2(const Paint& paint);
    Race& sdl2(const Atlas& atlas, const Paint& paint);
    /// These two are for a world of plain sprites. The first adds the floor and SDL2.
    Race& peers();
    Race& plain_sdl2();
    /// With `Sync::flush`, frames go in bursts of which only the last waits, and each burst gives its mean.
    Race& ending_frames_with(Sync sync);
    /// Throws if, drawn for real, the systems' pictures differ.
    std::vector<Result> run();

private:
    /// Each system has its own copy of the world, so it sees every step.
    struct Runner {
        std::function<std::unique_ptr<System>()> make;
        World world{};
        std::unique_ptr<System> system{};
        std::vector<double> times{};
        Counts counts{};

        Runner(Runner&&) = default;
        explicit Runner(std::function<std::unique_ptr<System>()> maker) : make{std::move(maker)} {}
        ~Runner();
        void run(int burst_frames, std::size_t least_bursts, double least_ms);
    };

    Measure measure_;
    World world_;
    int burst_frames_ = 1;
    std::vector<Runner> runners_;
};

}  // namespace bench
