#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

namespace batchwork {

struct SortItem {
    std::uint32_t key;
    std::uint32_t value;
};

/// A key that rises as the number does. NaN goes to one end.
inline std::uint32_t sort_key(float number) {
    const auto bits = std::bit_cast<std::uint32_t>(number + 0.0F);  // Adding zero turns minus zero into zero.
    return bits ^ (static_cast<std::uint32_t>(static_cast<std::int32_t>(bits) >> 31) | 1U << 31);
}

inline std::uint32_t sort_key(int number) {
    return static_cast<std::uint32_t>(number) ^ 1U << 31;
}

/// Sorts by key and keeps the order of equal keys. O(n). Allocates nothing once `scratch` has grown.
void radix_sort(std::span<SortItem> items, std::vector<SortItem>& scratch);

}  // namespace batchwork
