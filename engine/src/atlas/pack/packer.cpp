#include "atlas/pack/packer.hpp"

#include <numeric>
#include <stdexcept>
#include <utility>

#include "atlas/pack/pack_search.hpp"

namespace batchwork {
namespace {

using namespace packing;

bool needs_laying_flat(glm::ivec2 size, const PackRules& rules) {
    return rules.rotate && size.y > size.x;
}

std::vector<glm::ivec2> laid_flat(std::span<const glm::ivec2> sizes, const PackRules& rules) {
    std::vector<glm::ivec2> flat(sizes.size());
    std::ranges::transform(sizes, flat.begin(),
                           [&](glm::ivec2 size) { return rotated_if(needs_laying_flat(size, rules), size); });
    return flat;
}

Order indices_of(std::span<const glm::ivec2> sizes) {
    Order rects(sizes.size());
    std::iota(rects.begin(), rects.end(), 0U);
    return rects;
}

/// Sorting by this key gives the order of `Sizes`, which makes the result independent of the input order.
std::int64_t tallest_first(glm::ivec2 size) {
    return -((std::int64_t{size.y} << 32) + size.x);
}

std::vector<glm::ivec2> sizes_of(const Order& rects, std::span<const glm::ivec2> sizes) {
    std::vector<glm::ivec2> chosen(rects.size());
    std::ranges::transform(rects, chosen.begin(), [sizes](std::uint32_t rect) { return sizes[rect]; });
    return chosen;
}

/// One page's rectangles, in ascending order, and a layout that indexes that list.
struct FilledPage {
    Order rects;
    PageLayout layout;
};

/// Fills whole pages until what remains fits on one.
std::vector<FilledPage> split_into_pages(Sizes sizes, const PackRules& rules) {
    const glm::ivec2 full{rules.max_side};
    std::vector<FilledPage> pages;
    std::optional<SkylinePacker> stock;
    std::vector<bool> placed(sizes.size());
    Order rest = indices_of(sizes);
    std::int64_t area_left = RectTotals{sizes}.area;
    while (area_left > 0) {
        if (area_left <= area(full)) {
            std::erase_if(rest, [&](std::uint32_t rect) { return placed[rect]; });
            if (auto layout = PagePacker{sizes_of(rest, sizes), rules}.fit(full)) {
                pages.push_back({std::move(rest), std::move(*layout)});
                break;
            }
        }
        if (!stock) {
            stock.emplace(sizes, rules.rotate);
        }
        FilledPage page{{}, stock->fill(full)};
        if (page.layout.placements.empty()) {
            throw std::invalid_argument{"pack_rects: a rectangle is larger than max_side"};
        }
        std::ranges::sort(page.layout.placements, {}, &PlacedRect::rect);
        for (PlacedRect& placement : page.layout.placements) {
            placed[placement.rect] = true;
            area_left -= area(sizes[placement.rect]);
            page.rects.push_back(std::exchange(placement.rect, static_cast<std::uint32_t>(page.rects.size())));
        }
        pages.push_back(std::move(page));
    }
    return pages;
}

/// The search works in rows. Rectangles that may not be rotated often pack more tightly in columns, which is the same
/// search with x and y swapped.
PageLayout search_in_columns(Sizes sizes, PageLayout layout, const PackRules& rules, double effort,
                             const std::function<void(double)>& progress) {
    Order order = indices_of(sizes);
    std::ranges::sort(order, {}, [&](std::uint32_t rect) {
        return std::pair{tallest_first(rotated_if(true, sizes[rect])), rect};
    });
    std::vector<glm::ivec2> swapped(sizes.size());
    Order ranks(sizes.size());
    for (std::uint32_t rank = 0; rank < order.size(); ++rank) {
        swapped[rank] = rotated_if(true, sizes[order[rank]]);
        ranks[order[rank]] = rank;
    }
    const auto mirrored = [](PageLayout original, const Order& numbers) {
        original.size = rotated_if(true, original.size);
        for (PlacedRect& placement : original.placements) {
            placement = {numbers[placement.rect], {rotated_if(true, placement.spot.at), false}};
        }
        return original;
    };
    PagePacker packer{swapped, rules};
    return mirrored(search_smaller(packer, mirrored(std::move(layout), ranks), effort, progress), order);
}

PageLayout search_thoroughly(PagePacker& packer, PageLayout layout, double effort,
                             const std::function<void(double)>& progress) {
    if (packer.rules().rotate) {
        return search_smaller(packer, std::move(layout), effort, progress);
    }
    layout = search_smaller(packer, std::move(layout), effort, [&](double done) { progress(done / 2); });
    return search_in_columns(packer.sizes(), std::move(layout), packer.rules(), effort,
                             [&](double done) { progress((1 + done) / 2); });
}

}  // namespace

Packing pack_rects(std::span<const glm::ivec2> sizes, const PackRules& rules,
                   const std::function<void(double)>& progress) {
    const auto flat = laid_flat(sizes, rules);
    Order inputs = indices_of(sizes);
    std::ranges::sort(inputs, {}, [&](std::uint32_t input) { return std::pair{tallest_first(flat[input]), input}; });
    const auto sorted = sizes_of(inputs, flat);

    Packing result{{}, std::vector<PackedRect>(sizes.size())};
    std::vector<FilledPage> pages = split_into_pages(sorted, rules);
    const auto page_count = static_cast<double>(pages.size());
    const auto report = [&](double page_fraction) {
        if (progress) {
            progress((static_cast<double>(result.pages.size()) + page_fraction) / page_count);
        }
    };
    for (FilledPage& page : pages) {
        const auto page_sizes = sizes_of(page.rects, sorted);
        PagePacker packer{page_sizes, rules};
        PageLayout layout = packer.shrink(std::move(page.layout));
        if (rules.thorough) {
            layout = search_thoroughly(packer, std::move(layout), rules.effort / page_count, report);
        }
        for (const auto& [rect, spot] : layout.placements) {
            const std::uint32_t input = inputs[page.rects[rect]];
            result.rects[input] = {static_cast<std::uint32_t>(result.pages.size()), spot.at,
                                   spot.rotated != needs_laying_flat(sizes[input], rules)};
        }
        result.pages.push_back(packer.page_for(layout.size));
    }
    if (progress) {
        progress(1.0);
    }
    return result;
}

bool fits_one_page(std::span<const glm::ivec2> sizes, const PackRules& rules) {
    const glm::ivec2 full{rules.max_side};
    auto flat = laid_flat(sizes, rules);
    const RectTotals totals{flat};
    if (totals.area > area(full)) {
        return false;
    }
    if (is_guaranteed_to_fit(totals, rules.max_side)) {
        return true;
    }
    std::ranges::sort(flat, {}, tallest_first);
    return PagePacker{flat, rules}.fit(full).has_value();
}

}  // namespace batchwork
