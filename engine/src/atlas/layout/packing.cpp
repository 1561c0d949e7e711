#include "atlas/layout/packing.hpp"

#include <algorithm>
#include <map>
#include <mutex>
#include <utility>

#include "atlas/layout/cells.hpp"
#include "atlas/layout/source_pages.hpp"
#include "base/jobs.hpp"

namespace batchwork {
namespace {

using Sets = std::vector<std::vector<std::uint32_t>>;

/// Cells as the packer takes them. Its unit is a texel of the smallest mipmap, so that every level of a page is exactly
/// half the one before.
struct Cells {
    Cells(const Layout& layout, const Sets& sets, const PackRules& in_pixels)
        : unit{1 << layout.options.mipmaps}, rules{in_pixels} {
        rules.max_side /= unit;
        sizes.reserve(sets.size());
        for (const std::vector<std::uint32_t>& set : sets) {
            const Pixels& pixels = *layout.images[set.front()].pixels;
            sizes.push_back(cell_size(pixels, layout.options) / unit);
            rules.rotate = rules.rotate && can_rotate(pixels, layout.options);
        }
    }

    int unit;
    PackRules rules;
    std::vector<glm::ivec2> sizes;
};

Packing pack_sets(const Layout& layout, const Sets& sets, const PackRules& rules,
                  const std::function<void(double)>& progress = {}) {
    const Cells cells{layout, sets, rules};
    Packing packing = pack_rects(cells.sizes, cells.rules, progress);
    std::ranges::for_each(packing.pages, [&](glm::ivec2& size) { size *= cells.unit; });
    std::ranges::for_each(packing.rects, [&](PackedRect& rect) { rect.at *= cells.unit; });
    return packing;
}

/// `pages` gives the layout's page for each of the packing's.
void apply(Layout& layout, const Sets& sets, const Packing& packing, std::span<const std::uint32_t> pages) {
    for (std::size_t i = 0; i < pages.size(); ++i) {
        layout.pages[pages[i]].size =
            layout.options.exact_size ? glm::ivec2{layout.options.page_size} : packing.pages[i];
    }
    for (std::size_t i = 0; i < sets.size(); ++i) {
        const PackedRect& rect = packing.rects[i];
        for (const std::uint32_t image : sets[i]) {
            layout.placements[image] =
                place_cell(*layout.images[image].pixels, layout.options, pages[rect.page], rect.at, rect.rotated);
        }
    }
}

}  // namespace

Layout empty_layout(ImageList images, const Strategy& strategy, const AtlasOptions& options) {
    Layout layout;
    layout.strategy = strategy;
    layout.options = options;
    layout.images = std::move(images);
    layout.resize_images(layout.images.size());
    return layout;
}

Layout make_layout(ImageList images, const Strategy& strategy, const AtlasOptions& options) {
    Layout layout = empty_layout(std::move(images), strategy, options);
    pack_onto_new_pages(layout, unplaced_images(layout));
    layout.bind();
    return layout;
}

bool fit_on_one_page(const Layout& layout, std::span<const std::uint32_t> members) {
    const Cells cells{layout, duplicate_sets(layout.images, members), pack_rules(layout.options)};
    return fits_one_page(cells.sizes, cells.rules);
}

void pack_onto_new_pages(Layout& layout, std::span<const std::uint32_t> members, int max_side) {
    std::map<std::string, std::vector<std::uint32_t>> page_groups;
    std::vector<std::uint32_t> loners;
    std::vector<std::uint32_t> from_source_pages;
    for (const std::uint32_t image : members) {
        const ImageEntry& entry = layout.images[image];
        if (stays_on_source_page(*entry.pixels, layout.strategy)) {
            from_source_pages.push_back(image);
        } else if (needs_own_page(*entry.pixels, layout.strategy, layout.options)) {
            loners.push_back(image);
        } else {
            page_groups[page_group_of(*entry.options, layout.strategy, layout.options)].push_back(image);
        }
    }
    for (const std::vector<std::uint32_t>& images : split_by_source_page(layout, from_source_pages)) {
        const Pixels& first = *layout.images[images.front()].pixels;
        const std::string page_group = source_page_group(first);
        const std::vector<Placement> places = placements_on_source_page(layout, images);
        const std::uint32_t page = places.empty() ? no_index : layout.add_page({first.source.page_size, page_group});
        for (std::size_t i = 0; i < images.size(); ++i) {
            if (page != no_index) {
                layout.placements[images[i]] = places[i];
                layout.placements[images[i]].page = page;
            } else {
                (is_oversize(*layout.images[images[i]].pixels, layout.options) ? loners : page_groups[page_group])
                    .push_back(images[i]);
            }
        }
    }
    PackRules rules = pack_rules(layout.options);
    rules.max_side = max_side != 0 ? max_side : rules.max_side;
    for (const auto& [page_group, images] : page_groups) {
        const Sets sets = duplicate_sets(layout.images, images);
        const Packing packing = pack_sets(layout, sets, rules);
        std::vector<std::uint32_t> pages;
        while (pages.size() < packing.pages.size()) {
            pages.push_back(layout.add_page({{}, page_group}));
        }
        apply(layout, sets, packing, pages);
    }
    for (const std::uint32_t image : loners) {
        const Pixels& pixels = *layout.images[image].pixels;
        layout.placements[image] = place_on_own_page(pixels, layout.add_page({pixels.bitmap.size, {}, true}));
    }
}

std::vector<std::uint32_t> unplaced_images(const Layout& layout) {
    std::vector<std::uint32_t> images;
    for (std::uint32_t image = 0; image < layout.images.size(); ++image) {
        if (layout.images[image] && layout.placements[image].page == no_index) {
            images.push_back(image);
        }
    }
    return images;
}

void shrink_pages(Layout& layout, std::span<const std::uint32_t> pages, const std::function<void(double)>& progress) {
    Sets members(layout.pages.size());
    for (std::uint32_t image = 0; image < layout.images.size(); ++image) {
        if (layout.images[image]) {
            members[layout.placements[image].page].push_back(image);
        }
    }
    PackRules rules = pack_rules(layout.options);
    rules.thorough = true;
    rules.effort = std::min(1.0, 2.0 / static_cast<double>(pages.size()));  // Many pages share a few full searches.
    std::mutex reporting;
    double done = 0;
    parallel_for(layout.options.exact_size ? 0 : pages.size(), [&](std::size_t i) {
        const Page& page = layout.pages[pages[i]];
        if (page.own || !page.in_use() || layout.strategy.kind == Strategy::Kind::none) {
            return;
        }
        const Sets sets = duplicate_sets(layout.images, members[pages[i]]);
        const Packing packing = pack_sets(layout, sets, rules, [&, reported = 0.0](double fraction) mutable {
            const std::scoped_lock lock{reporting};
            done += fraction - std::exchange(reported, fraction);
            progress(done / pages.size());
        });
        if (packing.pages.size() == 1 && area_of(packing.pages[0]) < area_of(page.size)) {
            apply(layout, sets, packing, pages.subspan(i, 1));
        }
    });
    layout.bind();
}

}  // namespace batchwork
