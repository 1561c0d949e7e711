#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "atlas/layout.hpp"

namespace batchwork {

/// Brings a layout up to date with `images`, moving as little as it can: a changed image keeps its cell if it fits,
/// and a new one takes free space or makes a page grow. Families that have become sparse are packed afresh; the
/// result says whether any was.
bool update_layout(Layout& layout, ImageList images);

// The steps of an update, for callers with a policy of their own. Afterwards the layout needs `bind`.

/// Adopts `images`. Those that are new, or cannot stay where they were, are left on no page.
void follow_images(Layout& layout, ImageList images);

/// Puts `members` into free space on pages of their families, and returns those that found none.
/// Pages with a higher `preference(image, page)` are tried first.
std::vector<std::uint32_t> insert_into_pages(
    Layout& layout, std::span<const std::uint32_t> members,
    const std::function<double(std::uint32_t, std::uint32_t)>& preference = {});

}  // namespace batchwork
