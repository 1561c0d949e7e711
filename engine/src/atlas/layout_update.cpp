#include "atlas/layout_update.hpp"

#include <algorithm>
#include <glm/common.hpp>
#include <glm/vector_relational.hpp>
#include <map>
#include <optional>
#include <set>
#include <unordered_map>

#include "atlas/cells.hpp"
#include "atlas/free_space.hpp"
#include "atlas/packing.hpp"

namespace batchwork {
namespace {

/// A page that has just doubled is fuller than this, so growing and compacting do not take turns.
constexpr double sparse_fill = 0.3;
/// Below this, packing a family afresh makes room without another page.
constexpr double roomy_fill = 0.75;

/// Where an image stays now that its pixels or options have changed, if it can.
Placement kept_placement(Layout& layout, std::uint32_t image, const ImageEntry& now) {
    const Placement& old = layout.placements[image];
    const Pixels& pixels = *now.pixels;
    Page& page = layout.pages[old.page];
    if (page.own != needs_own_page(pixels, layout.strategy, layout.options)) {
        return {};
    }
    if (page.own) {
        page.size = pixels.bitmap.size;
        return place_alone(pixels, old.page);
    }
    if (page.family != family_of(*now.options, layout.strategy, layout.options)) {
        return {};
    }
    if (now.pixels == layout.images[image].pixels) {
        return old;
    }
    const Placement place = place_cell(pixels, layout.options, old.page, old.cell.at, old.turned);
    const bool fits = glm::all(glm::lessThanEqual(place.cell.size, old.cell.size));
    return fits && std::ranges::count(layout.placements, old) == 1 ? place : Placement{};
}

void free_empty_pages(Layout& layout) {
    std::vector<bool> used(layout.pages.size());
    for (const Placement& place : layout.placements) {
        if (place.page != no_index) {
            used[place.page] = true;
        }
    }
    for (std::size_t page = 0; page < used.size(); ++page) {
        if (!used[page]) {
            layout.pages[page] = {};
        }
    }
}

/// The free space of the pages, worked out when first needed.
class Vacancies {
public:
    explicit Vacancies(Layout& layout) : layout_{layout}, cells_{layout.cells_by_page()} {
        for (const std::vector<std::uint32_t>& on_page : cells_) {
            for (const std::uint32_t image : on_page) {
                by_hash_.emplace(layout.images[image].pixels->hash, image);
            }
        }
    }

    /// Gives the image the cell of one that packs alike on one of `pages`.
    bool share(std::uint32_t image, std::span<const std::uint32_t> pages) {
        const Pixels& pixels = *layout_.images[image].pixels;
        for (auto [twin, end] = by_hash_.equal_range(pixels.hash); twin != end; ++twin) {
            const Placement& place = layout_.placements[twin->second];
            if (std::ranges::count(pages, place.page) != 0 &&
                pixels.packs_alike(*layout_.images[twin->second].pixels)) {
                layout_.placements[image] = place;
                return true;
            }
        }
        return false;
    }

    /// Doubles the page's shorter side for as long as that is needed and allowed.
    bool insert(std::uint32_t image, std::uint32_t page, bool may_grow) {
        const Pixels& pixels = *layout_.images[image].pixels;
        const int most = layout_.options.page_size;
        for (glm::ivec2 size = layout_.pages[page].size;;) {
            FreeSpace& space = space_at(page, size);
            if (const std::optional<Spot> spot =
                    space.find(cell_size(pixels, layout_.options), layout_.options.rotate)) {
                const Placement place = place_cell(pixels, layout_.options, page, spot->at, spot->turned);
                layout_.placements[image] = place;
                layout_.pages[page].size = size;
                cells_[page].push_back(image);
                by_hash_.emplace(pixels.hash, image);
                for (auto& [its_size, known] : spaces_[page]) {
                    known.occupy(place.cell.at, place.cell.size);
                }
                return true;
            }
            if (!may_grow || size == glm::ivec2{most}) {
                return false;
            }
            int& shorter = size.x <= size.y ? size.x : size.y;
            shorter = std::min(2 * shorter, most);
        }
    }

private:
    FreeSpace& space_at(std::uint32_t page, glm::ivec2 size) {
        const auto [found, is_new] = spaces_[page].try_emplace({size.x, size.y}, size);
        for (std::size_t i = 0; is_new && i < cells_[page].size(); ++i) {
            const Rect& cell = layout_.placements[cells_[page][i]].cell;
            found->second.occupy(cell.at, cell.size);
        }
        return found->second;
    }

    Layout& layout_;
    std::vector<std::vector<std::uint32_t>> cells_;
    std::unordered_multimap<std::uint64_t, std::uint32_t> by_hash_;
    std::map<std::uint32_t, std::map<std::pair<int, int>, FreeSpace>> spaces_;
};

/// The families that are better off packed afresh, given the images that found no room.
std::set<std::string> families_to_compact(const Layout& layout, std::span<const std::uint32_t> homeless) {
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
            Use& use = uses[page->family];
            use.pages += 1;
            use.page_area += area_of(page->size);
            for (const std::uint32_t image : on_page) {
                use.cell_area += area_of(layout.placements[image].cell.size);
            }
        }
    }
    for (const std::uint32_t image : homeless) {
        const ImageEntry& entry = layout.images[image];
        if (!needs_own_page(*entry.pixels, layout.strategy, layout.options)) {
            Use& use = uses[family_of(*entry.options, layout.strategy, layout.options)];
            use.cell_area += area_of(cell_size(*entry.pixels, layout.options));
            use.overflows = true;
        }
    }
    std::set<std::string> families;
    for (const auto& [family, use] : uses) {
        const bool can_shrink = use.pages > 1 || !layout.options.exact_size;
        if (use.overflows ? use.cell_area < roomy_fill * use.pages * area_of(glm::ivec2{layout.options.page_size})
                          : can_shrink && use.cell_area < sparse_fill * use.page_area) {
            families.insert(family);
        }
    }
    return families;
}

}  // namespace

void follow_images(Layout& layout, ImageList images) {
    layout.images.resize(images.size());
    layout.placements.resize(images.size());
    for (std::uint32_t image = 0; image < images.size(); ++image) {
        const ImageEntry& now = images[image];
        if (now != layout.images[image] && layout.placements[image].page != no_index) {
            const bool same_image = now && now.generation == layout.images[image].generation;
            layout.placements[image] = same_image ? kept_placement(layout, image, now) : Placement{};
        }
    }
    layout.images = std::move(images);
    free_empty_pages(layout);
}

std::vector<std::uint32_t> insert_into_pages(Layout& layout, std::span<const std::uint32_t> members,
                                             const std::function<double(std::uint32_t, std::uint32_t)>& preference) {
    std::map<std::string, std::vector<std::uint32_t>> pages_of_family;
    for (std::uint32_t page = 0; page < layout.pages.size(); ++page) {
        if (layout.pages[page].in_use() && !layout.pages[page].own) {
            pages_of_family[layout.pages[page].family].push_back(page);
        }
    }
    Vacancies vacancies{layout};
    std::vector<std::uint32_t> homeless;
    for (const std::uint32_t image : members) {
        const ImageEntry& entry = layout.images[image];
        std::vector<std::uint32_t> pages;
        if (!needs_own_page(*entry.pixels, layout.strategy, layout.options)) {
            pages = pages_of_family[family_of(*entry.options, layout.strategy, layout.options)];
        }
        if (preference) {
            std::ranges::sort(pages, {}, [&](std::uint32_t page) { return std::pair{-preference(image, page), page}; });
        }
        const auto insert = [&](bool may_grow) {
            return std::ranges::any_of(pages,
                                       [&](std::uint32_t page) { return vacancies.insert(image, page, may_grow); });
        };
        if (!vacancies.share(image, pages) && (preference || !insert(false)) && !insert(true)) {
            homeless.push_back(image);
        }
    }
    return homeless;
}

bool update_layout(Layout& layout, ImageList images) {
    const auto placed = [&] {
        return std::ranges::count_if(layout.placements, [](const Placement& place) { return place.page != no_index; });
    };
    const auto placed_before = placed();
    follow_images(layout, std::move(images));
    const auto stayed = placed();
    const std::vector<std::uint32_t> unplaced = unplaced_images(layout);
    bool compacted = false;
    if (std::ssize(unplaced) > 2 * stayed) {  // Too few are left to be worth packing around.
        layout.placements.assign(layout.placements.size(), {});
        compacted = true;
    } else if (const auto homeless = insert_into_pages(layout, unplaced);
               !homeless.empty() || placed() < placed_before) {
        const std::set<std::string> families = families_to_compact(layout, homeless);
        for (Placement& place : layout.placements) {
            if (place.page != no_index && !layout.pages[place.page].own &&
                families.contains(layout.pages[place.page].family)) {
                place = {};
            }
        }
        compacted = !families.empty();
    }
    free_empty_pages(layout);
    pack_onto_new_pages(layout, unplaced_images(layout));
    layout.bind();
    return compacted;
}

}  // namespace batchwork
