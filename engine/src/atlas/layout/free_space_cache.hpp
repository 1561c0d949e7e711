#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>

#include "atlas/layout/layout.hpp"
#include "atlas/pack/free_space.hpp"

namespace batchwork {

/// Caches the free space on the pages of one layout. Computing it is the most expensive part of adding an image, so it
/// is computed per page on demand and can be kept from one update of the layout to the next.
class FreeSpaceCache {
public:
    /// Places the image on the page and returns true if there is room. With `may_grow`, doubles the page's shorter side
    /// as often as is needed and allowed.
    bool insert(Layout& layout, std::uint32_t image, std::uint32_t page, bool may_grow);

    /// Frees the cell of `from`, except for the part that `to` still covers.
    void release(const Placement& from, const Placement& to);
    void forget(std::uint32_t page) { pages_.erase(page); }

    /// Discards the cached space of each page on which much has been released, because released cells are not merged
    /// with their neighbours. Returns whether there was such a page.
    bool refresh(const Layout& layout);

private:
    struct PageSpace {
        std::optional<FreeSpace> space;  ///< Covers the largest size that the page may grow to.
        std::size_t released = 0;
    };

    FreeSpace& space_on(const Layout& layout, std::uint32_t page);

    std::map<std::uint32_t, PageSpace> pages_;
};

}  // namespace batchwork
