#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>

#include "atlas/layout/layout.hpp"
#include "atlas/pack/free_space.hpp"

namespace batchwork {

/// The free space on the pages of one layout. Working it out is the dearest part of adding an image, so it is done
/// for a page when first needed, and can be carried from one update of the layout to the next.
class Vacancies {
public:
    /// Puts the image on the page if there is room. With `may_grow`, doubles the page's shorter side for as long as
    /// that is needed and allowed.
    bool insert(Layout& layout, std::uint32_t image, std::uint32_t page, bool may_grow);

    /// The cell at `from` is free now, but for the part that `to` keeps.
    void release(const Placement& from, const Placement& to);
    void forget(std::uint32_t page) { pages_.erase(page); }

    /// Released cells are not joined to their neighbours. This starts afresh on each page where they have come to a
    /// fair share of it, and says whether there was one.
    bool refresh(const Layout& layout);

private:
    struct Room {
        std::optional<FreeSpace> space;  ///< Of the largest page that it could grow to.
        std::size_t released = 0;
    };

    FreeSpace& space_on(const Layout& layout, std::uint32_t page);

    std::map<std::uint32_t, Room> pages_;
};

}  // namespace batchwork
