// Where an edit may change a frame's picture.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "batchwork/advice.hpp"
#include "frame/culling.hpp"

namespace batchwork::analysis {

struct ChangedAreas {
    std::vector<ViewArea> areas;
    bool tested = true;  ///< Each area is where the bounds of two quads overlap. Otherwise some are whole quads.

    void add(const ChangedAreas& more);
    /// Their sum, in pixels.
    std::size_t size() const;
    /// A sentence that says where they are.
    std::string caveat() const;
    /// The same ground or more, in few enough areas to show.
    std::vector<ViewArea> merged() const;
};

/// The whole of each of `quads`.
ChangedAreas areas_of(std::span<const PixelBox> boxes, std::span<const std::uint32_t> quads);

/// Where one of `lifted` overlaps one of `passed` that came after it. Both are rising. With too many pairs to test,
/// the whole of each lifted quad.
ChangedAreas areas_passed(std::span<const PixelBox> boxes, std::span<const std::uint32_t> lifted,
                          std::span<const std::uint32_t> passed);

}  // namespace batchwork::analysis
