#pragma once

#include <cstddef>
#include <cstdint>

namespace batchwork {

std::uint64_t hash_bytes(const void* bytes, std::size_t count, std::uint64_t seed = 0);

/// Returns the first generation for the handles of a new owner. It differs between owners, even at one address, so a
/// handle that belongs to another is rejected as stale.
std::uint32_t first_generation();

}  // namespace batchwork
