#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "atlas/layout/layout.hpp"
#include "atlas/layout/page_space.hpp"

namespace batchwork {

/// What lies on each page of a layout, kept so that placing or unplacing one image looks at no other. While it is in
/// use, the layout's placements must change only through it.
class PageIndex {
public:
    struct Contents {
        std::vector<std::uint32_t> images;
        std::size_t cell_area = 0;
        std::optional<PageSpace> space;  ///< Unset if no further image may join the page.
    };

    /// O(images). It also sets the `Page::counts` of the layout.
    explicit PageIndex(Layout& layout);

    /// Gives an unplaced image this placement, whose space must have been taken.
    void place(Layout& layout, std::uint32_t image, const Placement& placement);
    /// Takes in images that were just packed onto new pages.
    void adopt(Layout& layout, std::span<const std::uint32_t> images);
    /// Returns whether the image was the last in its cell. The cell's space stays taken.
    bool unplace(Layout& layout, std::uint32_t image);
    /// Frees a page that holds no image.
    void free_page(Layout& layout, std::uint32_t page);

    /// The placement of an image on one of `pages` whose cell these pixels can share.
    std::optional<Placement> find_twin(const Pixels& pixels, std::span<const std::uint32_t> pages) const;
    std::span<const std::uint32_t> pages_of(const std::string& page_group) const;
    Contents& operator[](std::uint32_t page) { return contents_[page]; }
    std::size_t placed_images() const { return placed_images_; }
    std::size_t cell_area() const { return cell_area_; }

private:
    struct Cell {
        Placement placement;
        std::shared_ptr<const Pixels> pixels;
        std::size_t users = 0;
    };
    using Cells = std::unordered_multimap<std::uint64_t, Cell>;

    Cells::iterator find_cell(const Pixels& pixels, const Placement& placement);

    std::vector<Contents> contents_;
    std::vector<std::uint32_t> index_on_page_;  ///< By image, where `Contents::images` has it.
    Cells cells_;                               ///< By `Pixels::hash`.
    std::map<std::string, std::vector<std::uint32_t>> pages_of_group_;
    std::size_t placed_images_ = 0;
    std::size_t cell_area_ = 0;
};

}  // namespace batchwork
