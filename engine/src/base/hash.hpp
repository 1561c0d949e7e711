#pragma once

#include <cstddef>
#include <cstdint>

namespace batchwork {

std::uint64_t hash_bytes(const void* bytes, std::size_t count, std::uint64_t seed = 0);

/// Returns the first generation for an owner's handles. It differs between owners, so a handle that belongs to another
/// owner is rejected as stale.
inline std::uint32_t first_generation(const void* owner) {
    return static_cast<std::uint32_t>(hash_bytes(static_cast<const void*>(&owner), sizeof owner));
}

}  // namespace batchwork
