#include "base/containers/radix_sort.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace batchwork {
namespace {

void insertion_sort(std::span<SortItem> items) {
    for (std::size_t next = 1; next < items.size(); ++next) {
        const SortItem item = items[next];
        std::size_t hole = next;
        for (; hole > 0 && items[hole - 1].key > item.key; --hole) {
            items[hole] = items[hole - 1];
        }
        items[hole] = item;
    }
}

/// Sorts by `Passes` digits of `DigitBits` each, passing over digits in which all keys agree.
template <int DigitBits, int Passes>
void sort_by_digits(std::span<SortItem> items, std::span<SortItem> scratch) {
    const auto digit = [](SortItem item, int pass) { return item.key >> pass * DigitBits & ((1U << DigitBits) - 1); };
    std::array<std::array<std::uint32_t, 1 << DigitBits>, Passes> counts{};
    for (const SortItem item : items) {
        for (int pass = 0; pass < Passes; ++pass) {
            ++counts[pass][digit(item, pass)];
        }
    }
    std::span<SortItem> from = items;
    std::span<SortItem> to = scratch;
    for (int pass = 0; pass < Passes; ++pass) {
        if (counts[pass][digit(items.front(), pass)] == items.size()) {
            continue;
        }
        std::uint32_t start = 0;
        for (std::uint32_t& count : counts[pass]) {
            start += std::exchange(count, start);
        }
        for (const SortItem item : from) {
            to[counts[pass][digit(item, pass)]++] = item;
        }
        std::swap(from, to);
    }
    if (from.data() != items.data()) {
        std::ranges::copy(from, items.begin());
    }
}

}  // namespace

void radix_sort(std::span<SortItem> items, std::vector<SortItem>& scratch) {
    constexpr std::size_t few = 48;
    constexpr std::size_t many = 4096;
    if (items.size() <= few) {
        return insertion_sort(items);
    }
    scratch.resize(std::max(scratch.size(), items.size()));
    if (std::ranges::is_sorted(items, {}, &SortItem::key)) {
        return;
    }
    if (items.size() < many) {
        sort_by_digits<8, 4>(items, std::span{scratch}.first(items.size()));
    } else {
        sort_by_digits<11, 3>(items, std::span{scratch}.first(items.size()));
    }
}

}  // namespace batchwork
