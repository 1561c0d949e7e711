#pragma once

#include <cstdint>
#include <functional>
#include <span>

#include "atlas/layout/layout.hpp"

namespace batchwork {

/// Returns a layout of these images that has no pages yet.
Layout empty_layout(ImageList images, const Strategy& strategy, const AtlasOptions& options);

/// Returns a layout with every image packed, each page group on its own pages.
Layout make_layout(ImageList images, const Strategy& strategy, const AtlasOptions& options);

/// Packs `members`, which must be unplaced, onto new pages whose sides are at most `max_side`, or the layout's page
/// size if that is 0. Call `Layout::bind` afterwards.
void pack_onto_new_pages(Layout& layout, std::span<const std::uint32_t> members, int max_side = 0);

/// Returns the images that are not on any page yet.
std::vector<std::uint32_t> unplaced_images(const Layout& layout);

/// Searches thoroughly for a smaller packing of each of `pages`. Every image stays on its page.
void shrink_pages(Layout& layout, std::span<const std::uint32_t> pages, const std::function<void(double)>& progress);

/// Whether `pack_onto_new_pages` would put these images of one page group on one page.
bool fit_on_one_page(const Layout& layout, std::span<const std::uint32_t> members);

}  // namespace batchwork
