#include "atlas/layout/free_space_cache.hpp"

#include <algorithm>

#include "atlas/layout/cells.hpp"

namespace batchwork {

FreeSpace& FreeSpaceCache::space_on(const Layout& layout, std::uint32_t page) {
    std::optional<FreeSpace>& space = pages_[page].space;
    if (!space) {
        std::vector<Rect> cells;
        for (const Placement& place : layout.placements) {
            if (place.page == page) {
                cells.push_back(place.cell);
            }
        }
        std::ranges::sort(cells, {}, [](const Rect& cell) { return std::pair{cell.at.y, cell.at.x}; });
        space.emplace(glm::ivec2{layout.options.page_size});
        // A crowded page has thousands of slivers, which hardly any image fits and every search would look at.
        constexpr std::size_t crowd = 256;
        constexpr int sliver = 6;
        space->ignore_thinner_than(cells.size() < crowd ? 1 : sliver);
        for (const Rect& cell : cells) {
            space->occupy(cell.at, cell.size);
        }
    }
    return *space;
}

bool FreeSpaceCache::insert(Layout& layout, std::uint32_t image, std::uint32_t page, bool may_grow) {
    const Pixels& pixels = *layout.images[image].pixels;
    const AtlasOptions& options = layout.options;
    FreeSpace& space = space_on(layout, page);
    for (glm::ivec2 size = layout.pages[page].size;;) {
        if (const std::optional<Spot> spot = space.find_within(size, cell_size(pixels, options), options.rotate)) {
            const Placement place = layout.placements[image] =
                place_cell(pixels, options, page, spot->at, spot->rotated);
            layout.pages[page].size = size;
            space.occupy(place.cell.at, place.cell.size);
            return true;
        }
        if (!may_grow || size == glm::ivec2{options.page_size}) {
            return false;
        }
        int& shorter = size.x <= size.y ? size.x : size.y;
        shorter = std::min(2 * shorter, options.page_size);
    }
}

void FreeSpaceCache::release(const Placement& from, const Placement& to) {
    if (from.cell == to.cell) {
        return;
    }
    PageSpace& room = pages_[from.page];
    room.released += area_of(from.cell.size) - area_of(to.cell.size);
    if (room.space) {
        room.space->release(from.cell.at, from.cell.size);
        room.space->occupy(to.cell.at, to.cell.size);
    }
}

bool FreeSpaceCache::refresh(const Layout& layout) {
    return std::erase_if(pages_, [&](const auto& page) {
               return 16 * page.second.released > area_of(layout.pages[page.first].size);
           }) != 0;
}

}  // namespace batchwork
