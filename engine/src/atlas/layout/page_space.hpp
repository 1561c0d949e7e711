#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "atlas/layout/layout.hpp"
#include "atlas/pack/free_space.hpp"

namespace batchwork {

/// The room that is left on one page, up to the largest size that the page may grow to.
class PageSpace {
public:
    PageSpace(int page_size, std::vector<Rect> cells);

    /// Occupies a cell for the pixels and returns their placement, if the page has room. With `may_grow`, it doubles
    /// the page's shorter side as often as is needed and allowed.
    std::optional<Placement> take(Layout& layout, std::uint32_t page, const Pixels& pixels, bool may_grow);
    /// Frees a cell, except for the part that `kept` covers.
    void release(const Rect& cell, const Rect& kept);

private:
    FreeSpace space_;
    /// No cell this large fits at the page's largest size, so most searches of a full page end at once.
    std::optional<glm::ivec2> too_large_;
};

}  // namespace batchwork
