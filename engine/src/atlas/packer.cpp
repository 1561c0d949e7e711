#include "atlas/packer.hpp"

#include <numeric>
#include <stdexcept>
#include <utility>

#include "atlas/pack_page.hpp"

namespace batchwork {
namespace {

using namespace packing;

bool needs_laying_flat(glm::ivec2 size, const PackRules& rules) {
    return rules.rotate && size.y > size.x;
}

glm::ivec2 laid_flat(glm::ivec2 size, const PackRules& rules) {
    return turn_if(needs_laying_flat(size, rules), size);
}

/// Sorting by this gives the order of `Sizes`, so the order of the input cannot matter.
std::int64_t tallest_first(glm::ivec2 size) {
    return -((std::int64_t{size.y} << 32) + size.x);
}

std::vector<glm::ivec2> sizes_of(const Order& rects, std::span<const glm::ivec2> sizes) {
    std::vector<glm::ivec2> chosen(rects.size());
    std::ranges::transform(rects, chosen.begin(), [sizes](std::uint32_t rect) { return sizes[rect]; });
    return chosen;
}

/// One page's rectangles, in ascending order, and a layout that indexes that list.
struct Page {
    Order rects;
    Sheet sheet;
};

/// Fills whole pages until what remains fits on one.
std::vector<Page> split_into_pages(Sizes sizes, const PackRules& rules) {
    const glm::ivec2 full{rules.max_side};
    std::vector<Page> pages;
    std::optional<SkylinePacker> stock;
    std::vector<bool> placed(sizes.size());
    Order rest(sizes.size());
    std::iota(rest.begin(), rest.end(), 0U);
    std::int64_t area_left = PagePacker{sizes, rules}.totals().area;
    while (area_left > 0) {
        if (area_left <= area(full)) {
            std::erase_if(rest, [&](std::uint32_t rect) { return placed[rect]; });
            if (auto sheet = PagePacker{sizes_of(rest, sizes), rules}.fit(full)) {
                pages.push_back({std::move(rest), std::move(*sheet)});
                break;
            }
        }
        if (!stock) {
            stock.emplace(sizes, rules.rotate);
        }
        Page page{{}, stock->fill(full)};
        if (page.sheet.placements.empty()) {
            throw std::invalid_argument{"pack_rects: a rectangle is larger than max_side"};
        }
        std::ranges::sort(page.sheet.placements, {}, &Placement::rect);
        for (Placement& placement : page.sheet.placements) {
            placed[placement.rect] = true;
            area_left -= area(sizes[placement.rect]);
            page.rects.push_back(std::exchange(placement.rect, static_cast<std::uint32_t>(page.rects.size())));
        }
        pages.push_back(std::move(page));
    }
    return pages;
}

}  // namespace

Packing pack_rects(std::span<const glm::ivec2> sizes, const PackRules& rules,
                   const std::function<void(double)>& progress) {
    std::vector<glm::ivec2> flat(sizes.size());
    std::ranges::transform(sizes, flat.begin(), [&](glm::ivec2 size) { return laid_flat(size, rules); });
    Order inputs(sizes.size());
    std::iota(inputs.begin(), inputs.end(), 0U);
    std::ranges::stable_sort(inputs, {}, [&](std::uint32_t input) { return tallest_first(flat[input]); });
    const auto sorted = sizes_of(inputs, flat);

    Packing result{{}, std::vector<PackedRect>(sizes.size())};
    for (Page& page : split_into_pages(sorted, rules)) {
        const auto page_sizes = sizes_of(page.rects, sorted);
        PagePacker packer{page_sizes, rules};
        const Sheet sheet = packer.shrink(std::move(page.sheet));
        for (const auto& [rect, spot] : sheet.placements) {
            const std::uint32_t input = inputs[page.rects[rect]];
            result.rects[input] = {static_cast<std::uint32_t>(result.pages.size()), spot.at,
                                   spot.turned != needs_laying_flat(sizes[input], rules)};
        }
        result.pages.push_back(packer.page_for(sheet.size));
    }
    if (progress) {
        progress(1.0);
    }
    return result;
}

bool fits_one_page(std::span<const glm::ivec2> sizes, const PackRules& rules) {
    const glm::ivec2 full{rules.max_side};
    Totals totals;
    for (const glm::ivec2 size : sizes) {
        totals.add(laid_flat(size, rules));
    }
    if (totals.area > area(full)) {
        return false;
    }
    if (surely_fits(totals, rules.max_side)) {
        return true;
    }
    std::vector<glm::ivec2> sorted(sizes.size());
    std::ranges::transform(sizes, sorted.begin(), [&](glm::ivec2 size) { return laid_flat(size, rules); });
    std::ranges::sort(sorted, {}, tallest_first);
    return PagePacker{sorted, rules}.fit(full).has_value();
}

}  // namespace batchwork
