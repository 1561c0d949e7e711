#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

namespace batchwork {

/// Maps a float to an unsigned key with the same order. NaN sorts to one end.
inline std::uint32_t sort_key(float number) {
    const auto bits = std::bit_cast<std::uint32_t>(number + 0.0F);  // Minus zero becomes zero.
    return bits >> 31 != 0 ? ~bits : bits | 1U << 31;
}

/// Sorts `items` stably by the 64-bit key that `key_of` returns. It is a radix sort, so unlike std::stable_sort it
/// takes linear time, and it does not allocate once `scratch` has grown.
template <class T, class KeyOf>
void stable_sort_by(std::span<T> items, std::vector<T>& scratch, const KeyOf& key_of) {
    constexpr std::size_t few = 48;
    if (std::ranges::is_sorted(items, {}, key_of)) {
        return;
    }
    if (items.size() <= few) {
        for (auto next = items.begin(); next != items.end(); ++next) {
            std::rotate(std::ranges::upper_bound(items.begin(), next, key_of(*next), {}, key_of), next, next + 1);
        }
        return;
    }
    std::uint64_t differing = 0;
    for (const T& item : items) {
        differing |= key_of(item) ^ key_of(items.front());
    }
    scratch.resize(std::max(scratch.size(), items.size()));
    std::span<T> from = items;
    std::span<T> to{scratch.data(), items.size()};
    for (; differing != 0; std::swap(from, to)) {
        const int shift = std::countr_zero(differing);
        const auto digit = [&](const T& item) { return std::uint64_t{key_of(item)} >> shift & 0xff; };
        differing &= ~(0xffULL << shift);
        std::array<std::uint32_t, 257> starts{};
        for (const T& item : from) {
            ++starts[digit(item) + 1];
        }
        for (std::size_t i = 1; i < starts.size(); ++i) {
            starts[i] += starts[i - 1];
        }
        for (const T& item : from) {
            to[starts[digit(item)]++] = item;
        }
    }
    if (from.data() != items.data()) {
        std::ranges::copy(from, items.begin());
    }
}

}  // namespace batchwork
