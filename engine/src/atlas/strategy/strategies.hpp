#pragma once

#include <span>
#include <vector>

#include "atlas/layout/layout.hpp"
#include "batch/draw_plan.hpp"
#include "batchwork/settings.hpp"

namespace batchwork {

/// `none`, `single`, the `named` ones or else one for each tag, and `auto`.
std::vector<Strategy> list_strategies(const ImageList& images, std::span<const Strategy> named);

/// Sets `rules` to those for drawing with `settings`, where images have these textures. Reuses its memory.
void set_rules(BatchRules& rules, const Settings& settings, const ImageList& images, const TextureMap& textures);

}  // namespace batchwork
