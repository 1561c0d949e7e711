#include "scene/tiles/chunks.hpp"

#include <glm/matrix.hpp>
#include <numeric>

#include "base/fail.hpp"
#include "batchwork/limits.hpp"

namespace batchwork {
namespace {

bool paints_upwards(const TileGrid& grid) {
    return grid.shape == TileGrid::Shape::orthogonal &&
           (grid.order == TileGrid::Order::right_up || grid.order == TileGrid::Order::left_up);
}

bool paints_leftwards(const TileGrid& grid) {
    return grid.shape == TileGrid::Shape::orthogonal &&
           (grid.order == TileGrid::Order::left_down || grid.order == TileGrid::Order::left_up);
}

bool has_half_rows(const TileGrid& grid) {
    return grid.shape >= TileGrid::Shape::staggered && grid.stagger_columns;
}

int line_in_chunk(const TileGrid& grid, glm::ivec2 cell) {
    if (grid.shape == TileGrid::Shape::isometric) {
        return cell.x + cell.y;
    }
    if (has_half_rows(grid)) {
        return 2 * cell.y + ((cell.x & 1) ^ static_cast<int>(grid.stagger_even));
    }
    return paints_upwards(grid) ? chunk_side - 1 - cell.y : cell.y;
}

void check_grid(const TileGrid& grid) {
    const int least = grid.shape >= TileGrid::Shape::staggered ? 2 : 1;
    if (std::min(grid.cell_size.x, grid.cell_size.y) < least ||
        std::max(grid.cell_size.x, grid.cell_size.y) > limits::side) {
        fail("the grid's cells are {}x{}; each side must be from {} to {}", grid.cell_size.x, grid.cell_size.y, least,
             limits::side);
    }
    if (grid.hex_side < 0 || grid.hex_side > limits::side) {
        fail("a hexagon's side is {}; it must be from 0 to {}", grid.hex_side, limits::side);
    }
    if (grid.levels < 1 || grid.levels > most_levels || grid.level_height < 0 || grid.level_height > limits::side) {
        fail("the grid has {} levels, {} apart; it may have from 1 to {}, from 0 to {} apart", grid.levels,
             grid.level_height, most_levels, limits::side);
    }
}

}  // namespace

ChunkGrid::ChunkGrid(const TileGrid& its_grid)
    : grid{its_grid}, band_lines_{has_half_rows(grid) ? most_lines : chunk_side}, line_starts_(most_lines + 1) {
    check_grid(grid);
    const glm::dvec2 first = grid.corner_of({0, 0});
    steps_ = {grid.corner_of({chunk_side, 0}) - first, grid.corner_of({0, chunk_side}) - first};
    ChunkRange{{0, 0}, glm::ivec2{chunk_side - 1}}.for_each([&](glm::ivec2 cell) {
        const int line = line_in_chunk(grid, cell);
        stops_.push_back({static_cast<std::uint16_t>(index_in_chunk(cell, 0)), static_cast<std::uint16_t>(line),
                          grid.corner_of(cell)});
        line_starts_[line + 1] += 1;
        corners_.add(grid.corner_of(cell));
        corners_.add(grid.corner_of(cell, grid.levels - 1));
    });
    std::partial_sum(line_starts_.begin(), line_starts_.end(), line_starts_.begin());
    std::ranges::sort(stops_, {}, [&](const Stop& stop) {
        return std::pair{stop.line, paints_leftwards(grid) ? -stop.corner.x : stop.corner.x};
    });
}

Aabb ChunkGrid::bounds_of(glm::ivec2 chunk, const Aabb& reach) const {
    const glm::dvec2 origin = origin_of(chunk);
    return {origin + corners_.low + reach.low, origin + corners_.high + reach.high};
}

ChunkRange ChunkGrid::range_of(const Aabb& area, const Aabb& reach) const {
    const Aabb own = bounds_of({0, 0}, reach);
    Aabb chunks;
    chunks.add({glm::inverse(steps_), {0, 0}}, area.low - own.high, area.high - own.low);
    if (chunks.empty()) {
        return {};
    }
    constexpr double farthest = farthest_cell >> 5;
    return {glm::clamp(glm::ceil(chunks.low), -farthest, farthest + 1),
            glm::clamp(glm::floor(chunks.high), -farthest - 1, farthest)};
}

int ChunkGrid::band_of(glm::ivec2 chunk) const {
    return grid.shape == TileGrid::Shape::isometric ? chunk.x + chunk.y : paints_upwards(grid) ? -chunk.y : chunk.y;
}

int ChunkGrid::rank_of(glm::ivec2 chunk) const {
    return grid.shape == TileGrid::Shape::isometric ? chunk.x - chunk.y : paints_leftwards(grid) ? -chunk.x : chunk.x;
}

}  // namespace batchwork
