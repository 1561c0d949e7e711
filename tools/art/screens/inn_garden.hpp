#pragma once

#include "props.hpp"

namespace art {

/// The inn itself, walls included.
constexpr Area building{{0, 0}, {928, 640}};

/// Fills the inn's screen outside `building`, leaving the terrace clear for tables.
void plant_garden(Stage& stage);

}  // namespace art
