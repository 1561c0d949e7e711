#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "atlas/layout/layout.hpp"
#include "atlas/pack/packer.hpp"

namespace batchwork {

/// Returns the image's page group. Only images of the same group may share a page, which separates the strategy's
/// groups and any images that the options keep apart.
std::string page_group_of(const ImageOptions& image, const Strategy& strategy, const AtlasOptions& options);

bool is_oversize(const Pixels& pixels, const AtlasOptions& options);

/// Returns whether the image is left out of its group's packing, because it gets a page to itself or
/// `stays_on_source_page`.
bool needs_own_page(const Pixels& pixels, const Strategy& strategy, const AtlasOptions& options);

/// An image that is drawn on the GPU is never rotated, because copying it onto its page cannot do that.
bool can_lie_rotated(const Pixels& pixels, const AtlasOptions& options);
/// For a new place. With mipmaps, rotating would change which texels are averaged, and so the picture.
bool can_rotate(const Pixels& pixels, const AtlasOptions& options);

/// Returns the unrotated size of the trimmed pixels plus their gutters. Gutters that exceed the page size are cut.
glm::ivec2 cell_size(const Pixels& pixels, const AtlasOptions& options);

Placement place_cell(const Pixels& pixels, const AtlasOptions& options, std::uint32_t page, glm::ivec2 at,
                     bool rotated);

/// Returns the placement of an image on a page that consists of that whole image.
Placement place_on_own_page(const Pixels& pixels, std::uint32_t page);

PackRules pack_rules(const AtlasOptions& options);

/// Groups `members` into sets of images that can share one cell, in order of first appearance.
std::vector<std::vector<std::uint32_t>> duplicate_sets(const ImageList& images, std::span<const std::uint32_t> members);

}  // namespace batchwork
