#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "atlas/layout/layout.hpp"

namespace batchwork {

/// Returns whether the image stays on the page of the sheet or font that it came from, as it does under `none`.
bool stays_on_source_page(const Pixels& pixels, const Strategy& strategy);

/// Returns the images of each source page that one of `arriving` came from, and removes them from their atlas pages.
std::vector<std::vector<std::uint32_t>> gather_source_pages(Layout& layout, std::span<const std::uint32_t> arriving);

/// Returns the original placements of the images of one source page, with `page` unset. Returns none if they cannot be
/// reused: the images have no positions, the options ask for mipmaps or forbid a rotation, or the rectangles overlap,
/// as they do after polygon packing.
std::vector<Placement> placements_on_source_page(const Layout& layout, std::span<const std::uint32_t> members);

}  // namespace batchwork
