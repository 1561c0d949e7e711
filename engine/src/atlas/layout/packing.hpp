#pragma once

#include <cstdint>
#include <functional>
#include <span>

#include "atlas/layout/layout.hpp"

namespace batchwork {

/// A layout with no pages yet.
Layout empty_layout(ImageList images, const Strategy& strategy, const AtlasOptions& options);

/// Packs all the images by family.
Layout make_layout(ImageList images, const Strategy& strategy, const AtlasOptions& options);

/// Puts `members`, which are on no page, on new pages of at most `max_side` (0 for the layout's page size).
/// Afterwards the layout needs `bind`.
void pack_onto_new_pages(Layout& layout, std::span<const std::uint32_t> members, int max_side = 0);

/// The images that are on no page yet.
std::vector<std::uint32_t> unplaced_images(const Layout& layout);

/// Searches thoroughly for a smaller packing of each of `pages`. Every image stays on its page.
void tighten(Layout& layout, std::span<const std::uint32_t> pages, const std::function<void(double)>& progress);

}  // namespace batchwork
