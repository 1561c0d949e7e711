#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "base/transform.hpp"
#include "batchwork/tiles.hpp"

namespace batchwork {

inline constexpr int chunk_side = TileChunk::side;
inline constexpr int chunk_area = chunk_side * chunk_side;

/// Cells lie within this of the origin, so that sums of their coordinates fit an int.
inline constexpr int farthest_cell = 1 << 29;
inline constexpr int most_levels = 256;
inline constexpr int most_draw_distance = 40;

/// Counts the frames that show a layer. Several views may take turns, so what one does not want lingers.
using Visit = std::uint64_t;
inline constexpr Visit lingering_visits = 16;

struct ChunkHash {
    std::size_t operator()(glm::ivec2 chunk) const noexcept {
        return static_cast<std::uint32_t>(chunk.x) * std::size_t{0x9e3779b1} + static_cast<std::uint32_t>(chunk.y);
    }
};

template <class T>
using ByChunk = std::unordered_map<glm::ivec2, T, ChunkHash>;

inline glm::ivec2 chunk_of(glm::ivec2 cell) {
    return cell >> 5;
}

/// Rounds down, and stays within `farthest_cell`.
inline glm::ivec2 whole_below(glm::dvec2 point) {
    return std::isnan(point.x + point.y)
               ? glm::ivec2{0}
               : glm::ivec2{glm::clamp(glm::floor(point), -1.0 * farthest_cell, 1.0 * farthest_cell)};
}

/// Into `TileChunk::tiles`.
inline int index_in_chunk(glm::ivec2 cell, int level) {
    return level * chunk_area + (cell.y & (chunk_side - 1)) * chunk_side + (cell.x & (chunk_side - 1));
}

/// Both ends are included.
struct ChunkRange {
    glm::ivec2 first{0};
    glm::ivec2 last{-1};

    static ChunkRange around(glm::ivec2 chunk, int distance) { return {chunk - distance, chunk + distance}; }
    ChunkRange operator&(const ChunkRange& other) const {
        return {glm::max(first, other.first), glm::min(last, other.last)};
    }
    bool holds(glm::ivec2 chunk) const { return glm::max(first, chunk) == glm::min(last, chunk); }
    double size() const { return std::max(last.x - first.x + 1.0, 0.0) * std::max(last.y - first.y + 1.0, 0.0); }

    template <class Call>
    void for_each(const Call& call) const {
        for (int y = first.y; y <= last.y; ++y) {
            for (int x = first.x; x <= last.x; ++x) {
                call(glm::ivec2{x, y});
            }
        }
    }
};

/// A grid by chunks: where they lie, and in which order their cells are drawn.
///
/// Painting goes line by line through the whole layer. A line is a row, a diagonal, or half a row of staggered columns.
class ChunkGrid {
public:
    static constexpr int most_lines = 2 * chunk_side;

    struct Stop {
        std::uint16_t index = 0;  ///< Of the cell in its chunk.
        std::uint16_t line = 0;
        glm::vec2 corner{};  ///< From the chunk's origin.
    };

    /// Throws for a grid that makes no sense.
    explicit ChunkGrid(const TileGrid& its_grid);

    /// Whole numbers.
    glm::dvec2 origin_of(glm::ivec2 chunk) const { return steps_ * glm::dvec2{chunk}; }
    /// `reach` is around all that a tile may cover, from the corner of its cell.
    Aabb bounds_of(glm::ivec2 chunk, const Aabb& reach) const;
    /// At least the chunks whose bounds meet `area`.
    ChunkRange range_of(const Aabb& area, const Aabb& reach) const;

    /// The cells of a chunk, in drawing order.
    std::span<const Stop> stops() const { return stops_; }
    std::span<const Stop> stops_of(int line) const {
        return stops().subspan(line_starts_[line], line_starts_[line + 1] - line_starts_[line]);
    }

    /// Calls `paint(item, line)` in drawing order. It sorts the items, each of which has a `chunk`.
    template <class Item, class Paint>
    void for_each_line(std::vector<Item>& items, const Paint& paint) const;

    const TileGrid grid;

private:
    /// Chunks of one band have their first line in common.
    int band_of(glm::ivec2 chunk) const;
    /// Rises along a line.
    int rank_of(glm::ivec2 chunk) const;

    glm::dmat2 steps_{};
    Aabb corners_;  ///< Around those of chunk 0, 0, on every level.
    int band_lines_ = chunk_side;
    std::vector<Stop> stops_;
    std::vector<int> line_starts_;
};

template <class Item, class Paint>
void ChunkGrid::for_each_line(std::vector<Item>& items, const Paint& paint) const {
    std::ranges::sort(items, {}, [&](const Item& item) { return std::pair{band_of(item.chunk), rank_of(item.chunk)}; });
    // An isometric chunk has twice as many lines as a band, so its second half is painted along with the next band.
    const bool straddles = grid.shape == TileGrid::Shape::isometric;
    std::span<Item> behind;
    for (auto next = items.begin(); next != items.end() || !behind.empty();) {
        const int band = behind.empty() ? band_of(next->chunk) : band_of(behind.front().chunk) + 1;
        const std::span<Item> fresh{
            next, std::find_if(next, items.end(), [&](const Item& item) { return band_of(item.chunk) != band; })};
        for (int line = 0; line < band_lines_; ++line) {
            auto old = behind.begin();
            for (Item& item : fresh) {
                for (; old != behind.end() && rank_of(old->chunk) < rank_of(item.chunk); ++old) {
                    paint(*old, line + band_lines_);
                }
                paint(item, line);
            }
            for (; old != behind.end(); ++old) {
                paint(*old, line + band_lines_);
            }
        }
        next += std::ssize(fresh);
        behind = straddles ? fresh : std::span<Item>{};
    }
}

}  // namespace batchwork
