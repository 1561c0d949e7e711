#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "atlas/layout/layout.hpp"
#include "atlas/pack/packer.hpp"

namespace batchwork {

/// Only images of one family share a page: it tells the strategy's groups, and those held apart, from one another.
std::string family_of(const ImageOptions& image, const Strategy& strategy, const AtlasOptions& options);

bool is_oversize(const Pixels& pixels, const AtlasOptions& options);

/// It is not packed with its family: it has a page to itself, or `stays_at_home`.
bool needs_own_page(const Pixels& pixels, const Strategy& strategy, const AtlasOptions& options);

/// The room that the trimmed pixels and their gutters take, upright. The page's edge cuts gutters that do not fit.
glm::ivec2 cell_size(const Pixels& pixels, const AtlasOptions& options);

Placement place_cell(const Pixels& pixels, const AtlasOptions& options, std::uint32_t page, glm::ivec2 at, bool turned);

/// On a page that is the image, whole.
Placement place_alone(const Pixels& pixels, std::uint32_t page);

PackRules pack_rules(const AtlasOptions& options);

/// Sorts `members` into sets that pack alike, each of which needs one cell. Keeps the order of first appearance.
std::vector<std::vector<std::uint32_t>> alike_sets(const ImageList& images, std::span<const std::uint32_t> members);

}  // namespace batchwork
