#pragma once

#include "atlas/strategy/affinities.hpp"

namespace batchwork {

/// Merges the groups that are most alike in what they are drawn with, for as long as they fit a page. A merge is
/// refused if a screen's groups would then hold more than `resident_area`, unless that is 0.
Grouping group_by_likeness(const Affinities& affinities, std::size_t resident_area);

/// Gives the screens with the most at stake a page each, or room on one that they already use.
Grouping group_by_screen(const Affinities& affinities);

/// Splits each group into parts that no screen connects: the same draws, and less memory for each screen.
Grouping split_unrelated(const Affinities& affinities, const Grouping& grouping);

}  // namespace batchwork
