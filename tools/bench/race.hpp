#pragma once

#include "ours.hpp"
#include "result.hpp"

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
    /// Adds SDL2 and the floor.
    Race& peers();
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
        void run(std::size_t least_frames, double least_ms);
    };

    Measure measure_;
    World world_;
    std::vector<Runner> runners_;
};

}  // namespace bench
