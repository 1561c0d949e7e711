#include "atlas/layout/saved_plan.hpp"

#include <map>
#include <tuple>
#include <unordered_map>
#include <unordered_set>

#include "atlas/layout/cells.hpp"

namespace batchwork {

SavedPlan save_plan(const Layout& layout) {
    SavedPlan plan{layout.strategy.id,
                   layout.options.page_size,
                   layout.options.gutter,
                   layout.options.mipmaps,
                   layout.allows_arrays,
                   {},
                   {}};
    for (const Page& page : layout.pages) {
        plan.pages.push_back({page.size, page.own});
    }
    std::unordered_set<std::string_view> names{""};
    for (std::uint32_t image = 0; image < layout.images.size(); ++image) {
        if (const Placement& place = layout.placements[image];
            place.page != no_index && names.insert(layout.images[image].options->name).second) {
            plan.spots.push_back({layout.images[image].options->name, place.page, place.cell, place.rotated});
        }
    }
    return plan;
}

void restore_plan(Layout& layout, const SavedPlan& plan) {
    std::unordered_map<std::string_view, std::uint32_t> image_named;
    for (std::uint32_t image = 0; image < layout.images.size(); ++image) {
        if (layout.images[image]) {
            image_named.emplace(layout.images[image].options->name, image);
        }
    }
    layout.allows_arrays = plan.allows_arrays;
    layout.pages.resize(plan.pages.size());
    std::map<std::tuple<std::uint32_t, int, int>, std::uint32_t> occupants;
    for (const SavedPlan::Spot& spot : plan.spots) {
        const auto named = image_named.find(spot.image);
        if (named == image_named.end()) {
            continue;
        }
        const ImageEntry& entry = layout.images[named->second];
        const Pixels& pixels = *entry.pixels;
        const bool own = plan.pages[spot.page].own;
        const Page wanted =
            own ? Page{pixels.bitmap.size, {}, true}
                : Page{plan.pages[spot.page].size, page_group_of(*entry.options, layout.strategy, layout.options)};
        const Placement place = own ? place_on_own_page(pixels, spot.page)
                                    : place_cell(pixels, layout.options, spot.page, spot.cell.at, spot.rotated);
        Page& page = layout.pages[spot.page];
        const bool belongs = own == needs_own_page(pixels, layout.strategy, layout.options) &&
                             (!page.in_use() || (!own && page.page_group == wanted.page_group));
        const bool fits = own || (fits_in(place.cell.size, spot.cell.size) &&
                                  (!spot.rotated || can_lie_rotated(pixels, layout.options)));
        if (belongs && fits) {
            const std::uint32_t occupant =
                occupants.try_emplace({spot.page, spot.cell.at.x, spot.cell.at.y}, named->second).first->second;
            if (occupant == named->second ||
                (pixels.can_share_cell(*layout.images[occupant].pixels) && place == layout.placements[occupant])) {
                page = wanted;
                layout.placements[named->second] = place;
            }
        }
    }
    for (std::uint32_t page = 0; page < layout.pages.size(); ++page) {
        if (!layout.pages[page].in_use()) {
            layout.free_page(page);
        }
    }
}

}  // namespace batchwork
