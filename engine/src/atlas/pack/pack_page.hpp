#pragma once

#include <optional>
#include <utility>

#include "atlas/pack/pack_skyline.hpp"
#include "atlas/pack/packer.hpp"

namespace batchwork::packing {

/// Indices into the sizes, in the order of placing.
using Order = std::vector<std::uint32_t>;

/// What makes a rectangle go early.
enum class Rank { area, long_side, short_side, perimeter };

Order largest_first(Sizes sizes, Rank rank);

/// True only if `PagePacker::fit` is bound to succeed on a square page. Needs no sorting.
bool surely_fits(const Totals& totals, int side);

/// The quick ways to put a whole set of rectangles on one page, and the measure of a good page.
class PagePacker {
public:
    PagePacker(Sizes sizes, const PackRules& rules);

    /// Tries each method, cheapest first, until one places everything within `page`.
    std::optional<Sheet> fit(glm::ivec2 page);

    /// Places what it can within `page` by the skyline method, from the floor up.
    Sheet on_skyline(glm::ivec2 page);

    bool is_complete(const Sheet& sheet) const { return sheet.placements.size() == sizes_.size(); }
    bool is_perfect(const Sheet& sheet) const { return cost(sheet.size) == totals_.area; }

    /// The best of `sheet` and a few tries on smaller pages.
    Sheet shrink(Sheet sheet);

    /// The page that the rules give to a sheet of this extent.
    glm::ivec2 page_for(glm::ivec2 extent) const;

    /// The area of that page, marked up if it is longer than 2:1 and no rectangle needs it to be.
    std::int64_t cost(glm::ivec2 extent) const;

    /// False if `page` is too small in area or for some single rectangle.
    bool may_fit(glm::ivec2 page) const;

    Sizes sizes() const { return sizes_; }
    const PackRules& rules() const { return rules_; }

private:
    Sheet on_shelves(glm::ivec2 page) const;

    /// The powers of two that may fit and have at most `most_area`: smallest first, then squarest.
    std::vector<glm::ivec2> power_of_two_pages(std::int64_t most_area) const;

    /// The range of widths worth trying.
    std::pair<int, int> widths() const;

    Sizes sizes_;
    PackRules rules_;
    Totals totals_;
    std::optional<SkylinePacker> skyline_;  ///< Built on first use.
};

/// Places rectangles in `order` among maximal rectangles, passing over those that find no spot. Gives up once the area
/// passed over exceeds `tolerance`.
struct Trial {
    Trial(Sizes sizes, const Order& order, FreeSpace space, bool rotate, Fit fit, std::int64_t tolerance);

    Sheet sheet;
    std::int64_t missing_area = 0;
    std::int64_t work = 0;  ///< In proportion to the time taken.
};

}  // namespace batchwork::packing
