#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

#include "batchwork/detail/node_columns.hpp"

namespace batchwork {

/// Reads and clears 64 flags. Flag i becomes bit i.
inline std::uint64_t take_flags(detail::DirtyFlag* flags) {
    static_assert(std::endian::native == std::endian::little);
    std::array<std::uint64_t, 8> words;
    std::memcpy(words.data(), flags, sizeof words);
    if ((words[0] | words[1] | words[2] | words[3] | words[4] | words[5] | words[6] | words[7]) == 0) {
        return 0;
    }
    std::memset(flags, 0, sizeof words);
    // The product holds the low bit of each of the word's bytes in its top byte.
    constexpr std::uint64_t gather_low_bits = 0x0102040810204080;
    std::uint64_t bits = 0;
    for (std::size_t i = 0; i < words.size(); ++i) {
        bits |= (words[i] * gather_low_bits >> 56) << 8 * i;
    }
    return bits;
}

/// Calls `visit(first, end)` for each run of set bits.
template <class Visit>
void for_each_run(std::uint64_t bits, const Visit& visit) {
    while (bits != 0) {
        const int first = std::countr_zero(bits);
        const int end = first + std::countr_one(bits >> first);
        visit(static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(end));
        bits = end == 64 ? 0 : bits >> end << end;
    }
}

}  // namespace batchwork
