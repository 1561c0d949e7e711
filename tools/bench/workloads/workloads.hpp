#pragma once

#include "race.hpp"

namespace bench {

/// How many times as fast as another system ours should be.
struct Target {
    double speed_up = 0;  ///< With 0 there is no target.
    std::string_view over = "sdl2";
};

/// Ours may take at most `factor` times as long as the other system.
inline Target within(double factor, std::string_view system) {
    return {1 / factor, system};
}

using Workload = std::function<std::vector<Result>(Measure)>;

/// One measure of a workload, and its target.
struct Trial {
    std::string workload;
    Measure measure;
    Workload run;
    Target target{};
    std::string peer = "sdl2";  ///< The system that the speed-up is reported over.
};

/// Adds a workload's `submit` and `frame` rows.
inline void add_both(std::vector<Trial>& trials, const std::string& name, const Workload& run,
                     const Target& submit = {}, const Target& frame = {}, const std::string& peer = "sdl2") {
    trials.push_back({name, Measure::submit, run, submit, peer});
    trials.push_back({name, Measure::frame, run, frame, peer});
}

/// Drawing for real is slow in software, so a `frame` has a fifth of the objects.
inline std::size_t count_for(Measure measure, std::size_t full) {
    return measure == Measure::frame ? full / 5 : full;
}

void add_sprite_trials(std::vector<Trial>& trials);
void add_crowd_trials(std::vector<Trial>& trials);
void add_unit_trials(std::vector<Trial>& trials);
void add_bullet_trials(std::vector<Trial>& trials);
void add_scroller_trials(std::vector<Trial>& trials);
void add_widget_trials(std::vector<Trial>& trials);
void add_tile_trials(std::vector<Trial>& trials);
void add_loading_trials(std::vector<Trial>& trials);
void add_hitch_trials(std::vector<Trial>& trials);

}  // namespace bench
