#pragma once

#include <span>
#include <vector>

#include "atlas/layout/layout.hpp"
#include "batchwork/settings.hpp"

namespace batchwork {

/// `none`, `single`, the `named` ones or else one for each tag, and `auto`.
std::vector<Strategy> list_strategies(const TagNames& tags, std::span<const Strategy> named);

}  // namespace batchwork
