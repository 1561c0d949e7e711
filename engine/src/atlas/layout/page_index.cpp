#include "atlas/layout/page_index.hpp"

#include <algorithm>
#include <utility>

#include "atlas/layout/source_pages.hpp"

namespace batchwork {

PageIndex::PageIndex(Layout& layout) {
    const std::size_t room = layout.reserve_room();
    index_on_page_.reserve(room);
    cells_.reserve(room);
    contents_.reserve(layout.pages.capacity());
    for (Page& page : layout.pages) {
        page.counts = {};
    }
    std::vector<std::uint32_t> placed;
    for (std::uint32_t image = 0; image < layout.placements.size(); ++image) {
        if (layout.placements[image].page != no_index) {
            placed.push_back(image);
        }
    }
    adopt(layout, placed);
}

void PageIndex::adopt(Layout& layout, std::span<const std::uint32_t> images) {
    contents_.resize(layout.pages.size());
    std::vector<std::uint32_t> new_pages;
    for (const std::uint32_t image : images) {
        const Placement placement = layout.placements[image];
        if (contents_[placement.page].images.empty() && !layout.pages[placement.page].own) {
            new_pages.push_back(placement.page);
        }
        place(layout, image, placement);
    }
    std::ranges::sort(new_pages);
    for (const std::uint32_t page : new_pages) {
        pages_of_group_[layout.pages[page].page_group].push_back(page);
        Contents& contents = contents_[page];
        if (!has_fixed_place(*layout.images[contents.images.front()].pixels, layout.strategy)) {
            std::vector<Rect> cells(contents.images.size());
            std::ranges::transform(contents.images, cells.begin(),
                                   [&](std::uint32_t image) { return layout.placements[image].cell; });
            contents.space.emplace(layout.options.page_size, std::move(cells));
        }
    }
}

PageIndex::Cells::iterator PageIndex::find_cell(const Pixels& pixels, const Placement& placement) {
    const auto [first, end] = cells_.equal_range(pixels.hash);
    const auto found = std::find_if(first, end, [&](const auto& cell) { return cell.second.placement == placement; });
    return found != end ? found : cells_.end();
}

void PageIndex::place(Layout& layout, std::uint32_t image, const Placement& placement) {
    layout.placements[image] = placement;
    layout.count_on_page(image, 1);
    Contents& contents = contents_[placement.page];
    index_on_page_.resize(layout.images.size());
    index_on_page_[image] = contents.images.size();
    contents.images.push_back(image);
    placed_images_ += 1;

    if (const std::shared_ptr<const Pixels>& pixels = layout.images[image].pixels; !layout.pages[placement.page].own) {
        auto cell = find_cell(*pixels, placement);
        cell = cell != cells_.end() ? cell : cells_.emplace(pixels->hash, Cell{placement, pixels});
        if (++cell->second.users > 1) {
            return;
        }
    }
    contents.cell_area += area_of(placement.cell.size);
    cell_area_ += area_of(placement.cell.size);
}

bool PageIndex::unplace(Layout& layout, std::uint32_t image) {
    layout.count_on_page(image, -1);
    const Placement placement = std::exchange(layout.placements[image], {});
    Contents& contents = contents_[placement.page];
    index_on_page_[contents.images.back()] = index_on_page_[image];
    contents.images[index_on_page_[image]] = contents.images.back();
    contents.images.pop_back();
    placed_images_ -= 1;

    if (!layout.pages[placement.page].own) {
        const auto cell = find_cell(*layout.images[image].pixels, placement);
        if (--cell->second.users > 0) {
            return false;
        }
        cells_.erase(cell);
    }
    contents.cell_area -= area_of(placement.cell.size);
    cell_area_ -= area_of(placement.cell.size);
    return true;
}

void PageIndex::free_page(Layout& layout, std::uint32_t page) {
    if (const auto group = pages_of_group_.find(layout.pages[page].page_group); group != pages_of_group_.end()) {
        std::erase(group->second, page);
        if (group->second.empty()) {
            pages_of_group_.erase(group);
        }
    }
    contents_[page] = {};
    layout.free_page(page);
}

std::optional<Placement> PageIndex::find_twin(const Pixels& pixels, std::span<const std::uint32_t> pages) const {
    const auto [first, end] = cells_.equal_range(pixels.hash);
    for (auto page = pages.begin(); page != pages.end() && first != end; ++page) {
        const auto twin = std::find_if(first, end, [&](const auto& cell) {
            return cell.second.placement.page == *page && pixels.can_share_cell(*cell.second.pixels);
        });
        if (twin != end) {
            return twin->second.placement;
        }
    }
    return std::nullopt;
}

std::span<const std::uint32_t> PageIndex::pages_of(const std::string& page_group) const {
    const auto found = pages_of_group_.find(page_group);
    return found != pages_of_group_.end() ? found->second : std::span<const std::uint32_t>{};
}

}  // namespace batchwork
