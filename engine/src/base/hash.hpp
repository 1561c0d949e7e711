#pragma once

#include <cstddef>
#include <cstdint>

namespace batchwork {

std::uint64_t hash_bytes(const void* bytes, std::size_t count, std::uint64_t seed = 0);

/// Where the generations of an owner's handles start, so that a handle of another owner is seen as stale.
inline std::uint32_t first_generation(const void* owner) {
    return static_cast<std::uint32_t>(hash_bytes(static_cast<const void*>(&owner), sizeof owner));
}

}  // namespace batchwork
