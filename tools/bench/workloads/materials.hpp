#pragma once

#include "world.hpp"

namespace bench {

/// Materials that all differ in their values, and take turns over so many shaders.
std::vector<Material> tinting_materials(int shaders, int count);

}  // namespace bench
