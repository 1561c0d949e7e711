#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "atlas/layout/layout.hpp"
#include "atlas/layout/vacancies.hpp"

namespace batchwork {

/// Brings a layout up to date with `images`, moving as little as it can: a changed image keeps its cell if it fits,
/// and a new one takes free space or makes a page grow. Families that have become sparse are packed afresh; the
/// result says whether any was. `vacancies` are new, or as the last update of this layout left them.
bool update_layout(Layout& layout, ImageList images, Vacancies& vacancies);

/// Puts `members` into free space on pages of their families, and returns those that found none. With a
/// `preference(image, page)`, pages are tried from the highest down to just above 0. Afterwards the layout needs
/// `bind`.
std::vector<std::uint32_t> insert_into_pages(
    Layout& layout, std::span<const std::uint32_t> members, Vacancies& vacancies,
    const std::function<double(std::uint32_t, std::uint32_t)>& preference = {});

}  // namespace batchwork
