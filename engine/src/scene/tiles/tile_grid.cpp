#include "batchwork/tiles.hpp"

#include "scene/tiles/chunks.hpp"

namespace batchwork {
namespace {

/// A staggered or hexagonal grid, with x and y swapped if need be so that it is the rows that are moved.
struct StaggeredRows {
    explicit StaggeredRows(const TileGrid& grid)
        : swapped{grid.stagger_columns},
          size{axis_aligned(grid.cell_size & ~1)},
          side{grid.shape == TileGrid::Shape::hexagonal ? grid.hex_side : 0},
          pitch{(size.y - side) / 2 + side} {}

    template <class Vector>
    Vector axis_aligned(Vector vector) const {
        return swapped ? Vector{vector.y, vector.x} : vector;
    }

    bool swapped;
    glm::ivec2 size;
    int side;
    int pitch;
};

}  // namespace

glm::dvec2 TileGrid::corner_of(glm::ivec2 cell, int level) const {
    const glm::dvec2 raised{0, -1.0 * level * level_height};
    const glm::dvec2 at = cell;
    if (shape == Shape::orthogonal) {
        return raised + at * glm::dvec2{cell_size};
    }
    if (shape == Shape::isometric) {
        // On whole pixels, so that cells of an odd size stay sharp.
        return raised + glm::ceil(glm::dvec2{at.x - at.y, at.x + at.y} * glm::dvec2{cell_size} / 2.0) -
               glm::dvec2{cell_size.x / 2, 0};
    }
    const StaggeredRows rows{*this};
    cell = rows.axis_aligned(cell);
    const bool moved = ((cell.y & 1) != 0) != stagger_even;
    // Cells are an even number of pixels apart, and an odd box keeps its bottom.
    return raised - glm::dvec2{0, cell_size.y & 1} +
           rows.axis_aligned(glm::dvec2{(cell.x + (moved ? 0.5 : 0)) * rows.size.x, 1.0 * cell.y * rows.pitch});
}

glm::dvec2 TileGrid::center_of(glm::ivec2 cell, int level) const {
    return corner_of(cell, level) + glm::dvec2{cell_size} / 2.0;
}

glm::ivec2 TileGrid::cell_at(glm::dvec2 position, int level) const {
    position.y += 1.0 * level * level_height;
    const glm::dvec2 boxes = position / glm::dvec2{cell_size};
    if (shape < Shape::staggered) {
        return whole_below(shape == Shape::orthogonal ? boxes : glm::dvec2{boxes.y + boxes.x, boxes.y - boxes.x});
    }
    const StaggeredRows rows{*this};
    const glm::dvec2 half = glm::dvec2{rows.size} / 2.0;
    glm::ivec2 nearest{};
    double least = std::numeric_limits<double>::infinity();
    ChunkRange::around(whole_below(rows.axis_aligned(position) / glm::dvec2{rows.size.x, rows.pitch}), 1)
        .for_each([&](glm::ivec2 cell) {
            const glm::dvec2 away = glm::abs(rows.axis_aligned(position - center_of(rows.axis_aligned(cell)))) / half;
            // It is 1 on the cell's outline.
            if (const double distance = std::max(away.x, away.y + away.x * (1 - 1.0 * rows.side / rows.size.y));
                distance < least) {
                least = distance;
                nearest = rows.axis_aligned(cell);
            }
        });
    return nearest;
}

}  // namespace batchwork
