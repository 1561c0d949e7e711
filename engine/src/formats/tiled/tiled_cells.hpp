#pragma once

#include "formats/tiled/tiled_element.hpp"

namespace batchwork {

/// Exactly `count` cells from `holder`, which is a chunk or is `data` itself; `data` says how they are encoded.
/// It never unpacks more than those.
std::vector<std::uint32_t> read_tiled_cells(const TiledElement& data, const TiledElement& holder, std::size_t count);

}  // namespace batchwork
