#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "atlas/layout/free_space_cache.hpp"
#include "atlas/layout/layout.hpp"

namespace batchwork {

/// Updates a layout for `images`, moving as few as it can: a changed image keeps its cell if it fits, and a new one
/// takes free space or grows a page. Families that have become sparse are repacked, and the function returns whether
/// any was. `free_space_cache` must be empty, or as the previous update of this layout left it.
bool update_layout(Layout& layout, ImageList images, FreeSpaceCache& free_space_cache);

/// Places `members` in free space on pages of their families, and returns those that did not fit. If `preference(image,
/// page)` is given, only pages with a positive score are tried, highest first. Call `Layout::bind` afterwards.
std::vector<std::uint32_t> insert_into_pages(
    Layout& layout, std::span<const std::uint32_t> members, FreeSpaceCache& free_space_cache,
    const std::function<double(std::uint32_t, std::uint32_t)>& preference = {});

}  // namespace batchwork
