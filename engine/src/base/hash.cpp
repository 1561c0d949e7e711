#include "base/hash.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace batchwork {

std::uint64_t hash_bytes(const void* bytes, std::size_t count, std::uint64_t seed) {
    return XXH3_64bits_withSeed(bytes, count, seed);
}

}  // namespace batchwork
