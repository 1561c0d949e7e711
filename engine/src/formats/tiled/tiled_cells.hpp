#pragma once

#include "formats/tiled/tiled_element.hpp"

namespace batchwork {

/// Reads exactly `count` cells from `holder`, which is either a chunk or `data` itself. `data` gives the encoding.
/// Decompression is bounded by `count`.
std::vector<std::uint32_t> read_tiled_cells(const TiledElement& data, const TiledElement& holder, std::size_t count);

}  // namespace batchwork
