#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "atlas/layout/layout.hpp"

namespace batchwork {

/// Returns whether the image stays on the page of the sheet or font that it came from, as it does under `none`.
bool stays_on_source_page(const Pixels& pixels, const Strategy& strategy);

/// Returns whether it also keeps its place there. The glyphs of a TrueType font only share a page.
bool has_fixed_place(const Pixels& pixels, const Strategy& strategy);

/// Returns the `Page::page_group` of the pages that hold the images of that source page.
std::string source_page_group(const Pixels& pixels);

std::vector<std::vector<std::uint32_t>> split_by_source_page(const Layout& layout,
                                                             std::span<const std::uint32_t> images);

/// Returns the original placements of the images of one source page, with `page` unset. Returns none if they cannot be
/// reused: the images have no positions, the options ask for mipmaps or forbid a rotation, or the rectangles overlap,
/// as they do after polygon packing.
std::vector<Placement> placements_on_source_page(const Layout& layout, std::span<const std::uint32_t> members);

}  // namespace batchwork
