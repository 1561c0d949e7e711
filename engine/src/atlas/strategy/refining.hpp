#pragma once

#include <stop_token>

#include "atlas/strategy/affinities.hpp"

namespace batchwork {

/// Moves units between groups while the cheap model says that it helps.
Grouping refine_by_model(const Affinities& affinities, Grouping grouping, const std::stop_token& stop);

/// The same moves, kept when the real count of draws falls, or stays while the model improves.
Grouping refine_by_count(const Affinities& affinities, Grouping grouping, const Layout& base,
                         LayoutEvaluator& evaluator, const std::stop_token& stop);

}  // namespace batchwork
