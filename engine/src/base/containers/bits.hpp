#pragma once

#include <bit>
#include <cstdint>

namespace batchwork {

/// Calls `visit` with the position of each set bit, from the lowest up.
template <class Word, class Visit>
inline void for_each_bit(Word bits, Visit&& visit) {
    for (; bits != 0; bits &= bits - 1) {
        visit(static_cast<std::uint32_t>(std::countr_zero(bits)));
    }
}

/// A word in which the bits from `first` up to `end` are set. Neither may pass 32.
inline std::uint32_t bit_range(std::uint32_t first, std::uint32_t end) {
    return static_cast<std::uint32_t>((std::uint64_t{1} << end) - (std::uint64_t{1} << first));
}

}  // namespace batchwork
