#include "scene/tiles/tile_layer.hpp"

#include <utility>

#include "base/access.hpp"
#include "base/fail.hpp"

namespace batchwork {
namespace {

void check_level(const TileGrid& grid, int level) {
    if (level < 0 || level >= grid.levels) {
        fail("there is no level {}; the layer's grid has {}, counted from 0", level, grid.levels);
    }
}

}  // namespace

TileLayerState::TileLayerState(std::shared_ptr<TileKinds> its_kinds, TileLayerOptions options)
    : kinds{std::move(its_kinds)},
      chunk_grid{std::make_shared<const ChunkGrid>(options.grid)},
      cells{options.grid.levels, std::move(options.fill)},
      pictures{chunk_grid, *kinds, cells},
      level_of_detail{options.level_of_detail} {}

const Aabb& TileLayerState::reach() {
    kinds->update();
    if (std::exchange(reach_of_, kinds->reshaped) != kinds->reshaped || reach_.empty()) {
        reach_ = kinds->reach(chunk_grid->grid);
    }
    return reach_;
}

void TileLayerState::collect_finished(std::size_t most_pictures) {
    std::string error;
    cells.collect_finished(error);
    pictures.collect_finished(most_pictures, error);
    if (!error.empty()) {
        throw Error{error};
    }
}

void TileLayerState::drop_unwanted() {
    std::erase_if(built, [&](const auto& entry) { return entry.second.wanted + lingering_visits < visit; });
    pictures.drop_unwanted(visit);
    if (cells.endless()) {
        cells.drop_unwanted(visit);
    }
}

TileLayer::TileLayer(const TileSet& tiles, TileLayerOptions options) {
    const std::optional<int> distance = options.draw_distance;
    impl_ = std::make_shared<TileLayerState>(Access::impl(tiles), std::move(options));
    set_draw_distance(distance);
}

const TileGrid& TileLayer::grid() const {
    return impl_->chunk_grid->grid;
}

void TileLayer::set_draw_distance(std::optional<int> chunks) {
    if (chunks && (*chunks < 0 || *chunks > most_draw_distance)) {
        fail("the draw distance is {} chunks; it must be from 0 to {}", *chunks, most_draw_distance);
    }
    impl_->draw_distance = chunks;
}

void TileLayer::set_level_of_detail(bool wanted) {
    impl_->level_of_detail = wanted;
    if (!wanted) {
        impl_->pictures.clear();
    }
}

Tile TileLayer::at(glm::ivec2 cell, int level) const {
    check_level(grid(), level);
    return impl_->cells.at(cell, level);
}

bool TileLayer::loaded(glm::ivec2 cell) const {
    return !impl_->cells.endless() || impl_->cells.find(chunk_of(cell)) != nullptr;
}

void TileLayer::set(glm::ivec2 cell, Tile tile, int level) {
    set(cell, 1, {&tile, 1}, level);
}

void TileLayer::set(glm::ivec2 first_cell, int width, std::span<const Tile> tiles, int level) {
    check_level(grid(), level);
    if (width < 1 || tiles.size() % width != 0) {
        fail("{} tiles do not make rows of {}", tiles.size(), width);
    }
    const std::int64_t height = std::ssize(tiles) / width;
    if (std::min(first_cell.x, first_cell.y) < -farthest_cell ||
        std::max(first_cell.x + std::int64_t{width}, first_cell.y + height) > farthest_cell) {
        fail("the cells from {}, {} are more than {} from the origin", first_cell.x, first_cell.y, farthest_cell);
    }
    Tile highest = 0;
    for (const Tile tile : tiles) {
        highest = std::max(highest, tile & ~flip::all);
    }
    if (highest > impl_->kinds->all().size()) {
        fail("there is no tile {}; the layer's set has {}", highest, impl_->kinds->all().size());
    }
    for (glm::ivec2 cell = first_cell; !tiles.empty();) {
        const int count = std::min(first_cell.x + width - cell.x, chunk_side - (cell.x & (chunk_side - 1)));
        if (impl_->cells.set(cell, tiles.first(count), level)) {
            impl_->pictures.note_edit(chunk_of(cell));
        }
        tiles = tiles.subspan(count);
        cell = cell.x + count == first_cell.x + width ? glm::ivec2{first_cell.x, cell.y + 1}
                                                      : glm::ivec2{cell.x + count, cell.y};
    }
}

void TileLayer::settle() {
    impl_->worker.wait();
    impl_->collect_finished(SIZE_MAX);
}

TileLayer::Stats TileLayer::stats() const {
    Stats stats{.built = impl_->built.size()};
    impl_->cells.add_stats(stats);
    impl_->pictures.add_stats(stats);
    for (const auto& [chunk, quads] : impl_->built) {
        stats.bytes += quads.bytes();
    }
    return stats;
}

}  // namespace batchwork
