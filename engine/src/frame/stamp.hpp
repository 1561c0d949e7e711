#pragma once

#include <cstdint>

namespace batchwork {

/// A reading of `ImageStore::tick`. Producers stamp what they change, and each consumer remembers its last reading.
using Stamp = std::uint64_t;

}  // namespace batchwork
