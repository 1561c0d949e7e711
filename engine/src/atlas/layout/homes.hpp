#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "atlas/layout/layout.hpp"

namespace batchwork {

/// Under `none`, an image from a sheet or a font stays with the others of its page.
bool stays_at_home(const Pixels& pixels, const Strategy& strategy);

/// All the images of each home that one of `arriving` has. Takes them off their pages.
std::vector<std::vector<std::uint32_t>> gather_homes(Layout& layout, std::span<const std::uint32_t> arriving);

/// Where the images of one home lie on it, with the page left unset. Empty if they cannot lie there: they have no
/// places, the options ask for mipmaps or forbid a turn, or their rectangles overlap, as after packing by outline.
std::vector<Placement> places_at_home(const Layout& layout, std::span<const std::uint32_t> members);

}  // namespace batchwork
