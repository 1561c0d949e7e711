#pragma once

#include "scene/tiles/chunk_quads.hpp"
#include "scene/tiles/far_pictures.hpp"

namespace batchwork {

/// What `TileLayer` handles share.
class TileLayerState {
public:
    TileLayerState(std::shared_ptr<TileKinds> its_kinds, TileLayerOptions options);

    /// As `TileKinds::reach`, for the tiles as they now are.
    const Aabb& reach();
    /// Takes in what the worker has finished. Throws what the user's function threw.
    void collect_finished(std::size_t most_pictures);
    void drop_unwanted();

    std::shared_ptr<TileKinds> kinds;
    std::shared_ptr<const ChunkGrid> chunk_grid;
    TileCells cells;
    ByChunk<ChunkQuads> built;
    FarPictures pictures;
    std::optional<int> draw_distance;
    bool level_of_detail = false;
    bool has_node = false;
    Visit visit = 0;
    std::uint64_t showing = 0;  ///< Counts the views of it, of which a frame may have several.
    TileWorker worker;

private:
    Aabb reach_;
    Version reach_of_ = 0;
};

}  // namespace batchwork
