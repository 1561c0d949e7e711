#pragma once

#include <array>

#include "scene/tiles/tile_cells.hpp"
#include "scene/tiles/tile_kinds.hpp"

namespace batchwork {

inline constexpr int far_picture_side = 256;

/// The first frame of every tile of a set, for the worker to paint with.
class TileThumbnails {
public:
    struct Swatch {
        TileOptions options;
        std::shared_ptr<const Pixels> pixels;  ///< Null if it draws nothing.
        /// The mean colours, with straight alpha, of 1, 2x2, 4x4 and 8x8 parts of it. Made at first use.
        std::vector<Color> thumbnails;
    };

    explicit TileThumbnails(const TileKinds& kinds);

    /// Null if the tile draws nothing.
    const Swatch* find(Tile tile);

private:
    std::vector<Swatch> thumbnails_;
};

/// Paints a square of a layer into a small picture.
class FarPainting : public TileJob {
public:
    struct Subject {
        std::shared_ptr<const ChunkGrid> chunk_grid;
        std::shared_ptr<TileThumbnails> thumbnails;
        Aabb reach;
        Aabb area;
        CellSnapshot cells;
    };

    explicit FarPainting(Subject subject) : subject_{std::move(subject)} {}

    std::shared_ptr<const Pixels> pixels;

private:
    void run() override;

    Subject subject_;
};

}  // namespace batchwork
