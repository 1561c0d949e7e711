#include "atlas/layout/layout_update.hpp"

#include <algorithm>
#include <glm/vector_relational.hpp>
#include <map>
#include <set>
#include <unordered_map>

#include "atlas/layout/cells.hpp"
#include "atlas/layout/packing.hpp"

namespace batchwork {
namespace {

/// A page that has just doubled is fuller than this, so growing and compacting never alternate.
constexpr double sparse_fill = 0.3;
/// Below this occupancy, repacking a family makes room without adding a page.
constexpr double roomy_fill = 0.75;

/// Returns the placement of an image whose pixels or options have changed, if it can stay where it is.
Placement kept_placement(Layout& layout, std::uint32_t image, const ImageEntry& now, bool shares_cell) {
    const Placement& old = layout.placements[image];
    const Pixels& pixels = *now.pixels;
    Page& page = layout.pages[old.page];
    if (page.own != needs_own_page(pixels, layout.strategy, layout.options)) {
        return {};
    }
    if (page.own) {
        page.size = pixels.bitmap.size;
        return place_on_own_page(pixels, old.page);
    }
    if (page.page_group != page_group_of(*now.options, layout.strategy, layout.options)) {
        return {};
    }
    if (now.pixels == layout.images[image].pixels) {
        return old;
    }
    const Placement place = place_cell(pixels, layout.options, old.page, old.cell.at, old.rotated);
    const bool fits = glm::all(glm::lessThanEqual(place.cell.size, old.cell.size));
    return fits && !shares_cell ? place : Placement{};
}

void free_empty_pages(Layout& layout, FreeSpaceCache& free_space_cache) {
    std::vector<bool> used(layout.pages.size());
    for (const Placement& place : layout.placements) {
        if (place.page != no_index) {
            used[place.page] = true;
        }
    }
    for (std::uint32_t page = 0; page < used.size(); ++page) {
        if (!used[page]) {
            layout.pages[page] = {};
            free_space_cache.forget(page);
        }
    }
}

/// Finds cells that new images can share.
class Twins {
public:
    Twins(Layout& layout, std::span<const std::uint32_t> newcomers) : layout_{layout} {
        for (const std::uint32_t image : newcomers) {
            placed_[hash_of(image)];
        }
        for (std::uint32_t image = 0; image < layout.images.size() && !newcomers.empty(); ++image) {
            if (layout.placements[image].page != no_index) {
                add(image);
            }
        }
    }

    void add(std::uint32_t image) {
        if (const auto alike = placed_.find(hash_of(image)); alike != placed_.end()) {
            alike->second.try_emplace(layout_.placements[image].page, image);
        }
    }

    /// Gives the image the cell of one that packs alike on one of `pages`.
    bool share(std::uint32_t image, std::span<const std::uint32_t> pages) {
        for (const auto& [page, twin] : placed_[hash_of(image)]) {
            if (std::ranges::count(pages, page) != 0 &&
                layout_.images[image].pixels->can_share_cell(*layout_.images[twin].pixels)) {
                layout_.placements[image] = layout_.placements[twin];
                return true;
            }
        }
        return false;
    }

private:
    std::uint64_t hash_of(std::uint32_t image) const { return layout_.images[image].pixels->hash; }

    Layout& layout_;
    std::unordered_map<std::uint64_t, std::map<std::uint32_t, std::uint32_t>> placed_;  ///< By hash, then by page.
};

/// Returns the families that should be repacked, given the images that did not fit.
std::set<std::string> families_to_compact(const Layout& layout, std::span<const std::uint32_t> without_room) {
    struct Use {
        std::size_t pages = 0;
        std::size_t page_area = 0;
        std::size_t cell_area = 0;
        bool overflows = false;
    };
    std::map<std::string, Use> uses;
    for (const std::vector<std::uint32_t>& on_page : layout.cells_by_page()) {
        if (const Page* page = on_page.empty() ? nullptr : &layout.pages[layout.placements[on_page[0]].page];
            page != nullptr && !page->own) {
            Use& use = uses[page->page_group];
            use.pages += 1;
            use.page_area += area_of(page->size);
            for (const std::uint32_t image : on_page) {
                use.cell_area += area_of(layout.placements[image].cell.size);
            }
        }
    }
    for (const std::uint32_t image : without_room) {
        const ImageEntry& entry = layout.images[image];
        if (!needs_own_page(*entry.pixels, layout.strategy, layout.options)) {
            Use& use = uses[page_group_of(*entry.options, layout.strategy, layout.options)];
            use.cell_area += area_of(cell_size(*entry.pixels, layout.options));
            use.overflows = true;
        }
    }
    std::set<std::string> page_groups;
    for (const auto& [page_group, use] : uses) {
        const bool can_shrink = use.pages > 1 || !layout.options.exact_size;
        if (use.overflows ? use.cell_area < roomy_fill * use.pages * area_of(glm::ivec2{layout.options.page_size})
                          : can_shrink && use.cell_area < sparse_fill * use.page_area) {
            page_groups.insert(page_group);
        }
    }
    return page_groups;
}

/// Adopts `images`. Those that are new or cannot stay where they were are left unplaced.
void follow_images(Layout& layout, ImageList images, FreeSpaceCache& free_space_cache) {
    layout.images.resize(images.size());
    layout.placements.resize(images.size());
    const auto cell_of = [](const Placement& place) {
        return std::uint64_t{place.page} << 32 | static_cast<std::uint64_t>(place.cell.at.y << 16 | place.cell.at.x);
    };
    std::vector<std::uint32_t> changed;
    std::unordered_map<std::uint64_t, std::size_t> users;  // Counts the images in the cell of each changed image.
    for (std::uint32_t image = 0; image < images.size(); ++image) {
        if (images[image] != layout.images[image] && layout.placements[image].page != no_index) {
            changed.push_back(image);
            users[cell_of(layout.placements[image])];
        }
    }
    for (std::size_t image = 0; image < images.size() && !changed.empty(); ++image) {
        if (const auto cell = users.find(cell_of(layout.placements[image])); cell != users.end()) {
            ++cell->second;
        }
    }
    for (const std::uint32_t image : changed) {
        const ImageEntry& now = images[image];
        const Placement old = layout.placements[image];
        std::size_t& sharing = users[cell_of(old)];
        const bool same_image = now && now.generation == layout.images[image].generation;
        const Placement place = same_image ? kept_placement(layout, image, now, sharing > 1) : Placement{};
        if (sharing == 1 && !layout.pages[old.page].own) {
            free_space_cache.release(old, place);
        }
        sharing -= place.page == no_index ? 1 : 0;
        layout.placements[image] = place;
    }
    layout.adopt(std::move(images));
    free_empty_pages(layout, free_space_cache);
}

}  // namespace

std::vector<std::uint32_t> insert_into_pages(Layout& layout, std::span<const std::uint32_t> members,
                                             FreeSpaceCache& free_space_cache,
                                             const std::function<double(std::uint32_t, std::uint32_t)>& preference) {
    std::map<std::string, std::vector<std::uint32_t>> pages_of_family;
    for (std::uint32_t page = 0; page < layout.pages.size(); ++page) {
        if (layout.pages[page].in_use() && !layout.pages[page].own) {
            pages_of_family[layout.pages[page].page_group].push_back(page);
        }
    }
    Twins twins{layout, members};
    std::vector<std::uint32_t> without_room;
    for (const std::uint32_t image : members) {
        const ImageEntry& entry = layout.images[image];
        std::vector<std::uint32_t> pages;
        if (!needs_own_page(*entry.pixels, layout.strategy, layout.options)) {
            pages = pages_of_family[page_group_of(*entry.options, layout.strategy, layout.options)];
        }
        if (preference) {
            std::erase_if(pages, [&](std::uint32_t page) { return preference(image, page) <= 0; });
            std::ranges::sort(pages, {}, [&](std::uint32_t page) { return std::pair{-preference(image, page), page}; });
        }
        const auto insert = [&](bool may_grow) {
            return std::ranges::any_of(
                pages, [&](std::uint32_t page) { return free_space_cache.insert(layout, image, page, may_grow); });
        };
        if (twins.share(image, pages) || (!preference && insert(false)) || insert(true)) {
            twins.add(image);
        } else {
            without_room.push_back(image);
        }
    }
    return without_room;
}

bool update_layout(Layout& layout, ImageList images, FreeSpaceCache& free_space_cache) {
    follow_images(layout, std::move(images), free_space_cache);
    const bool thinned = free_space_cache.refresh(layout);
    const auto stayed =
        std::ranges::count_if(layout.placements, [](const Placement& place) { return place.page != no_index; });
    const std::vector<std::uint32_t> unplaced = unplaced_images(layout);
    bool compacted = false;
    if (std::ssize(unplaced) > 2 * stayed) {  // Too few are left to be worth packing around.
        layout.placements.assign(layout.placements.size(), {});
        compacted = true;
    } else if (const auto without_room = insert_into_pages(layout, unplaced, free_space_cache);
               !without_room.empty() || thinned) {
        const std::set<std::string> page_groups = families_to_compact(layout, without_room);
        for (Placement& place : layout.placements) {
            if (place.page != no_index && !layout.pages[place.page].own &&
                page_groups.contains(layout.pages[place.page].page_group)) {
                place = {};
            }
        }
        compacted = !page_groups.empty();
    }
    free_empty_pages(layout, free_space_cache);
    pack_onto_new_pages(layout, unplaced_images(layout));
    layout.bind();
    return compacted;
}

}  // namespace batchwork
