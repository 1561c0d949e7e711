#pragma once

#include <array>

#include "frame/quad_block.hpp"
#include "scene/content/content.hpp"
#include "scene/tiles/tile_cells.hpp"
#include "scene/tiles/tile_kinds.hpp"

namespace batchwork {

/// A bit for each cell of a chunk.
using CellMask = std::array<std::uint32_t, chunk_side>;

/// The quads of one chunk, in drawing order, measured from its origin.
class ChunkQuads {
public:
    struct Recipe {
        const ChunkGrid& chunk_grid;
        const TileKinds& kinds;
        Style style;
        double seconds = 0;
    };

    /// Rebuilds the quads if a cell, a kind of tile, the style or the frame of an animation has changed.
    void update(const TileCells::Chunk& cells, const Recipe& recipe);

    /// Quads in drawing order, and where each line of the grid begins among them.
    struct Lines {
        QuadList quads;
        std::array<std::uint32_t, ChunkGrid::most_lines + 1> starts{};
    };

    const Lines& lines() const { return all_; }
    /// Whether no tile leaves its cell of an orthogonal grid, so that the order of chunks cannot show.
    bool stays_in_cells() const { return stays_in_cells_; }
    /// The cells that an opaque tile fills.
    const CellMask& covers() const { return covers_; }
    /// The quads that still show when those cells are covered. They last until the next call.
    const Lines& lines_not_under(const CellMask& covered);
    std::size_t bytes() const;

    Visit wanted = 0;
    std::uint64_t showing = 0;  ///< The last `TileLayerState::showing` that it was part of.

private:
    struct Shape;

    void build(const ChunkTiles& tiles, const Recipe& recipe);
    static Shape shape_of(Tile tile, Image image, const Recipe& recipe);

    Lines all_;
    std::vector<std::uint16_t> cells_;  ///< By quad: the cell's index, with the two flags in chunk_quads.cpp.
    TimeInterval unchanged_during_;
    bool stays_in_cells_ = true;
    CellMask covers_{};
    Lines uncovered_;
    std::optional<CellMask> covered_;  ///< What `uncovered_` was made for.
    Version cells_seen_ = 0;
    Version kinds_seen_ = 0;
    Style style_;
};

}  // namespace batchwork
