#pragma once

#include "atlas/pack/pack_page.hpp"

namespace batchwork::packing {

/// Searches for a layout on a smaller page than `start` needs, and returns `start` if it finds none. `effort`, from 0
/// to 1, scales a fixed budget of counted work that takes about a second. `progress` receives the fraction spent.
PageLayout search_smaller(PagePacker& packer, PageLayout start, double effort,
                          const std::function<void(double)>& progress);

}  // namespace batchwork::packing
