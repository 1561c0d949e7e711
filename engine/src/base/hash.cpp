#include "base/hash.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "base/version.hpp"

namespace batchwork {

std::uint64_t hash_bytes(const void* bytes, std::size_t count, std::uint64_t seed) {
    return XXH3_64bits_withSeed(bytes, count, seed);
}

std::uint32_t first_generation() {
    const Version unique = close_version();
    return static_cast<std::uint32_t>(hash_bytes(&unique, sizeof unique));
}

}  // namespace batchwork
