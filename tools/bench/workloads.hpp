#pragma once

#include "race.hpp"

namespace bench {

/// One measure of a workload, and its target.
struct Trial {
    std::string workload;
    Measure measure;
    std::function<std::vector<Result>(Measure)> run;
    double speed_up = 0;  ///< That it should have over its peer; 0 for no target.
    std::string peer = "sdl2";
};

void add_sprite_trials(std::vector<Trial>& trials);
void add_widget_trials(std::vector<Trial>& trials);
void add_tile_trials(std::vector<Trial>& trials);
void add_loading_trials(std::vector<Trial>& trials);

}  // namespace bench
