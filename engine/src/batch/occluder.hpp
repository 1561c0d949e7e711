#pragma once

#include <cstdint>
#include <vector>

#include "frame/culling.hpp"

namespace batchwork {

/// Drops the quads that later opaque ones hide completely.
///
/// From front to back, each axis-aligned opaque quad marks the cells of the screen that its image's opaque rectangle
/// fills. A quad is hidden if all the cells that it touches are marked. The search runs only where
/// `worth_searching` expects it to pay.
class Occluder {
public:
    void drop_hidden(const Pass& pass, std::vector<QuadSpan>& spans);

    /// A bit for each cell, in strips of 64 columns, so that a quad's rows are neighbours in memory. A strip starts
    /// every 32 columns, so that most quads lie within one.
    struct Cells {
        static constexpr int side = 2;  ///< In pixels.
        static constexpr std::uint32_t strip_step = 32;

        std::vector<std::uint64_t> bits;
        std::uint32_t rows = 0;
    };

private:
    Cells cells_;
    std::vector<QuadMask> shown_;  ///< By span.
    std::vector<QuadSpan> kept_;
};

}  // namespace batchwork
