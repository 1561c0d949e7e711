#include "formats/tiled/tiled_nodes.hpp"
#include "scene/tiles/chunks.hpp"

namespace batchwork {
namespace {

/// Tiled keeps an infinite map in blocks of this side, and its size is that of those with tiles in them.
constexpr int tiled_block = 16;

ChunkRange cells_of_map(const MapFile& file) {
    if (!file.map.infinite) {
        return {{0, 0}, glm::max(file.map.size - 1, 0)};
    }
    ChunkRange cells{glm::ivec2{farthest_cell}, glm::ivec2{-farthest_cell}};
    for (const MapFile::Layer& layer : file.layers) {
        for (const MapFile::Patch& patch : layer.patches) {
            const std::uint32_t* gid = patch.gids.data();
            ChunkRange{patch.cells.at, patch.cells.end() - 1}.for_each([&](glm::ivec2 cell) {
                if (*gid++ != 0) {
                    cells = {glm::min(cells.first, cell & -tiled_block),
                             glm::max(cells.last, cell | (tiled_block - 1))};
                }
            });
        }
    }
    return cells.size() == 0 ? ChunkRange{{0, 0}, {0, 0}} : cells;
}

Aabb grid_bounds(const TiledMap& map, const ChunkRange& cells) {
    if (map.grid.shape == TileGrid::Shape::isometric) {
        const glm::dvec2 half = glm::dvec2{map.grid.cell_size} / 2.0;
        const glm::dvec2 first = cells.first;
        const glm::dvec2 end = cells.last + 1;
        const glm::dvec2 low = glm::ceil(map.origin + glm::dvec2{first.x - end.y, first.x + first.y} * half);
        return {low, low + glm::max(glm::floor((end.x - first.x + end.y - first.y) * half), 1.0)};
    }
    const bool staggers = map.grid.shape >= TileGrid::Shape::staggered;
    const glm::dvec2 box = staggers ? map.grid.cell_size & ~1 : map.grid.cell_size;
    const glm::dvec2 corner{0, map.grid.cell_size.y - box.y};
    Aabb hull;
    // Two cells deep at each side, for either of them may be the one that is moved.
    for (const int y : {cells.first.y, cells.first.y + 1, cells.last.y - 1, cells.last.y}) {
        for (const int x : {cells.first.x, cells.first.x + 1, cells.last.x - 1, cells.last.x}) {
            hull.add(Transform::of(corner + map.grid.corner_of(glm::clamp({x, y}, cells.first, cells.last))), {0, 0},
                     box);
        }
    }
    return hull;
}

}  // namespace

Aabb map_bounds(const MapFile& file) {
    const Aabb grid = grid_bounds(file.map, cells_of_map(file));
    Aabb all = grid;
    std::vector<glm::dvec2> offsets;
    for (const MapFile::Layer& layer : file.layers) {
        offsets.push_back(glm::dvec2{layer.options.position} +
                          (layer.parent == no_index ? glm::dvec2{} : offsets[layer.parent]));
        all.add(Transform::of(offsets.back()), grid.low, grid.high);
    }
    return {glm::floor(all.low), glm::ceil(all.high)};
}

}  // namespace batchwork
