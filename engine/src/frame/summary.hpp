#pragma once

#include "frame/quads.hpp"

namespace batchwork {

/// Works out all of a block's summary but its positions and its stamp.
void summarise_shapes(Quads& quads, std::uint32_t block);
void summarise_positions(Quads& quads, std::uint32_t block);

/// For quads that were written afresh: summarises and stamps every block.
void summarise_all(Quads& quads, Stamp now);

/// Around all that a block draws, and perhaps more.
inline Extent extent_of(const Block& block) {
    return {block.positions.low + block.centers.low - block.reach,
            block.positions.high + block.centers.high + block.reach};
}

}  // namespace batchwork
