#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "batchwork/node.hpp"

namespace batchwork {

using detail::line_rows;
inline constexpr std::uint32_t block_lines = 16;
inline constexpr std::uint32_t block_rows = block_lines * line_rows;

/// A bit for each line of a block, or for each row of a line.
using Bits = std::uint32_t;
inline constexpr Bits all_bits = 0xffff;

template <class Word, class Visit>
inline void for_each_bit(Word bits, Visit&& visit) {
    for (; bits != 0; bits &= bits - 1) {
        visit(static_cast<std::uint32_t>(std::countr_zero(bits)));
    }
}

/// A set of the rows of one block.
struct RowMask {
    std::array<std::uint64_t, block_rows / 64> words{};

    /// The rows from `first` up to `end`.
    static RowMask range(std::uint32_t first, std::uint32_t end) { return below(end).without(below(first)); }
    static RowMask below(std::uint32_t end) {
        RowMask mask;
        for (std::uint32_t i = 0; i < mask.words.size() && 64 * i < end; ++i) {
            mask.words[i] = end - 64 * i >= 64 ? ~0ULL : (1ULL << (end - 64 * i)) - 1;
        }
        return mask;
    }

    bool any() const { return (words[0] | words[1] | words[2] | words[3]) != 0; }
    bool has(std::uint32_t row) const { return (words[row / 64] >> row % 64 & 1) != 0; }
    std::uint32_t count() const {
        return std::popcount(words[0]) + std::popcount(words[1]) + std::popcount(words[2]) + std::popcount(words[3]);
    }
    Bits line(std::uint32_t index) const { return words[index / 4] >> index % 4 * line_rows & all_bits; }

    void add(std::uint32_t row) { words[row / 64] |= 1ULL << row % 64; }
    void remove(std::uint32_t row) { words[row / 64] &= ~(1ULL << row % 64); }
    void add_line(std::uint32_t index, Bits rows) { words[index / 4] |= std::uint64_t{rows} << index % 4 * line_rows; }

    /// In rising order.
    template <class Visit>
    void for_each(const Visit& visit) const {
        for (std::uint32_t i = 0; i < words.size(); ++i) {
            for_each_bit(words[i], [&](std::uint32_t bit) { visit(64 * i + bit); });
        }
    }
    /// The lines that hold any of the rows.
    Bits lines() const {
        Bits found = 0;
        for (std::uint32_t i = 0; i < words.size(); ++i) {
            for (std::uint32_t part = 0; part < 4 && words[i] != 0; ++part) {
                found |= static_cast<Bits>(line(4 * i + part) != 0) << (4 * i + part);
            }
        }
        return found;
    }
    /// Its `wanted` lowest rows.
    RowMask first(std::uint32_t wanted) const {
        RowMask taken = *this;
        for (std::uint64_t& word : taken.words) {
            std::uint64_t rest = word;
            if (const auto rows = static_cast<std::uint32_t>(std::popcount(word)); rows <= wanted) {
                wanted -= rows;
                continue;
            }
            for (; wanted > 0; --wanted) {
                rest &= rest - 1;
            }
            word ^= rest;
        }
        return taken;
    }

    RowMask operator&(const RowMask& b) const {
        return {{words[0] & b.words[0], words[1] & b.words[1], words[2] & b.words[2], words[3] & b.words[3]}};
    }
    RowMask operator|(const RowMask& b) const {
        return {{words[0] | b.words[0], words[1] | b.words[1], words[2] | b.words[2], words[3] | b.words[3]}};
    }
    RowMask without(const RowMask& b) const {
        return *this & RowMask{{~b.words[0], ~b.words[1], ~b.words[2], ~b.words[3]}};
    }
    bool operator==(const RowMask& b) const { return !(without(b) | b.without(*this)).any(); }
};

}  // namespace batchwork
