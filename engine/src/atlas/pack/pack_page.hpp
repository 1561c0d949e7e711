#pragma once

#include <optional>
#include <utility>

#include "atlas/pack/pack_skyline.hpp"
#include "atlas/pack/packer.hpp"

namespace batchwork::packing {

/// Indices into `Sizes`, in the order in which the rectangles are placed.
using Order = std::vector<std::uint32_t>;

/// The measure by which `largest_first` sorts rectangles.
enum class SizeMeasure { area, long_side, short_side, perimeter };

Order largest_first(Sizes sizes, SizeMeasure rank);

/// Returns true only if `PagePacker::fit` is certain to succeed on a square page of this side. It is a conservative
/// O(1) test, so false proves nothing.
bool is_guaranteed_to_fit(const RectTotals& totals, int side);

/// Packs a whole set of rectangles onto one page with fast heuristics, and scores the resulting pages.
class PagePacker {
public:
    PagePacker(Sizes sizes, const PackRules& rules);

    /// Tries each method, cheapest first, until one places everything within `page`.
    std::optional<PageLayout> fit(glm::ivec2 page);

    /// Places what it can within `page` by the skyline method, from the floor up.
    PageLayout on_skyline(glm::ivec2 page);

    bool is_complete(const PageLayout& layout) const { return layout.placements.size() == sizes_.size(); }
    bool is_perfect(const PageLayout& layout) const { return cost(layout.size) == totals_.area; }

    /// Tries a few smaller pages and returns the best layout found, which may be `layout` itself.
    PageLayout shrink(PageLayout layout);

    /// Returns the page size that the rules require for a layout of this extent.
    glm::ivec2 page_for(glm::ivec2 extent) const;

    /// Returns the area of `page_for(extent)`, with a penalty if the page is needlessly longer than 2:1.
    std::int64_t cost(glm::ivec2 extent) const;

    /// Returns false if `page` is smaller than the total area or than any single rectangle.
    bool may_fit(glm::ivec2 page) const;

    Sizes sizes() const { return sizes_; }
    const PackRules& rules() const { return rules_; }

private:
    PageLayout on_shelves(glm::ivec2 page) const;

    /// Returns the power-of-two page sizes of at most `most_area` that may fit, smallest first and then squarest first.
    std::vector<glm::ivec2> power_of_two_pages(std::int64_t most_area) const;

    /// Returns the smallest and largest page width worth trying.
    std::pair<int, int> widths() const;

    Sizes sizes_;
    PackRules rules_;
    RectTotals totals_;
    std::optional<SkylinePacker> skyline_;  ///< Built on first use.
};

/// One MaxRects packing attempt. It places rectangles in `order`, skips those that do not fit, and gives up once the
/// skipped area exceeds `tolerance`.
struct MaxRectsTrial {
    MaxRectsTrial(Sizes sizes, const Order& order, FreeSpace space, bool rotate, Fit fit, std::int64_t tolerance);

    PageLayout layout;
    std::int64_t missing_area = 0;
    std::int64_t work = 0;  ///< A deterministic measure of the time that the attempt took.
};

}  // namespace batchwork::packing
