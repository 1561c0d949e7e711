#include "atlas/layout/page_space.hpp"

#include <algorithm>
#include <utility>

#include "atlas/layout/cells.hpp"

namespace batchwork {

PageSpace::PageSpace(int page_size, std::vector<Rect> cells) : space_{glm::ivec2{page_size}} {
    // A crowded page has thousands of slivers, which hardly any image fits and every search would look at.
    constexpr std::size_t crowd = 256;
    constexpr int sliver = 6;
    space_.ignore_thinner_than(cells.size() < crowd ? 1 : sliver);
    std::ranges::sort(cells, {}, [](const Rect& cell) { return std::pair{cell.at.y, cell.at.x}; });
    for (const Rect& cell : cells) {
        space_.occupy(cell.at, cell.size);
    }
}

std::optional<Placement> PageSpace::take(Layout& layout, std::uint32_t page, const Pixels& pixels, bool may_grow) {
    const AtlasOptions& options = layout.options;
    const glm::ivec2 wanted = cell_size(pixels, options);
    const bool may_rotate = can_rotate(pixels, options);
    const bool rotates_others = pack_rules(options).rotate;
    if (too_large_ &&
        (fits_in(*too_large_, wanted) || (rotates_others && fits_in(*too_large_, {wanted.y, wanted.x})))) {
        return std::nullopt;
    }
    for (glm::ivec2 size = layout.pages[page].size;;) {
        if (const std::optional<Spot> spot = space_.find_within(size, wanted, may_rotate)) {
            const Placement place = place_cell(pixels, options, page, spot->at, spot->rotated);
            layout.pages[page].size = size;
            space_.occupy(place.cell.at, place.cell.size);
            return place;
        }
        const bool is_largest = fits_in(glm::ivec2{options.page_size}, size);
        if (is_largest && (may_rotate || !rotates_others) && (!too_large_ || area_of(wanted) < area_of(*too_large_))) {
            too_large_ = wanted;
        }
        if (is_largest || !may_grow) {
            return std::nullopt;
        }
        int& shorter = size.x <= size.y ? size.x : size.y;
        shorter = std::min(2 * shorter, options.page_size);
    }
}

void PageSpace::release(const Rect& cell, const Rect& kept) {
    space_.release(cell.at, cell.size);
    space_.occupy(kept.at, kept.size);
    too_large_.reset();
}

}  // namespace batchwork
