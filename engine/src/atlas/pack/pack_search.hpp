#pragma once

#include "atlas/pack/pack_page.hpp"

namespace batchwork::packing {

/// Looks for a smaller page than `start` needs, and returns `start` if it finds none. `effort`, from 0 to 1, scales
/// a fixed amount of counted work, about a second's worth. `progress` hears the fraction of it spent.
Sheet search_smaller(PagePacker& packer, Sheet start, double effort, const std::function<void(double)>& progress);

}  // namespace batchwork::packing
