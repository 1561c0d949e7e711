#pragma once

#include <vector>

#include "frame/frame.hpp"

namespace batchwork {

/// Drops the quads that later opaque ones hide completely.
///
/// From front to back, each upright opaque quad marks the cells of the screen that its image's opaque rectangle
/// fills, and a quad is hidden if all the cells that it touches are marked. Pieces of small quads mark little, so they
/// are passed over, and tested only once much of the screen is marked.
class Occluder {
public:
    void drop_hidden(const Frame& frame, std::vector<Piece>& pieces);

    /// A bit for each cell, in strips of 64 columns, so that a quad's rows are neighbours in memory. A strip starts
    /// every 32 columns, so that most quads lie within one.
    struct Cells {
        static constexpr int side = 2;  ///< In pixels.
        static constexpr std::uint32_t strip_step = 32;

        std::vector<std::uint64_t> bits;
        std::uint32_t rows = 0;
        std::size_t marked = 0;  ///< Counting each cell as often as it was marked.
    };

private:
    Cells cells_;
};

}  // namespace batchwork
