#pragma once

#include <array>

#include "frame/quads.hpp"
#include "scene/content/content.hpp"
#include "scene/tiles/tile_cells.hpp"
#include "scene/tiles/tile_kinds.hpp"

namespace batchwork {

/// A bit for each cell of a chunk.
using CellMask = std::array<std::uint32_t, chunk_side>;

/// The quads of one chunk, in painting order, from its origin.
class ChunkQuads {
public:
    struct Recipe {
        const Lattice& lattice;
        const TileKinds& kinds;
        Style style;
        double seconds = 0;
    };

    /// Does only as much as has changed.
    void update(const TileCells::Chunk& cells, const Recipe& recipe);

    const Quads& quads() const { return quads_; }
    /// Where a line's rows begin.
    std::uint32_t line_start(int line) const { return line_starts_[line]; }
    /// Whether no tile leaves its cell of an orthogonal grid, so that the order of chunks cannot show.
    bool tidy() const { return tidy_; }
    /// The cells that an opaque tile fills.
    const CellMask& covers() const { return covers_; }
    /// By block, the rows that still show when those cells are covered.
    std::span<const RowMask> rows_not_under(const CellMask& covered);
    std::size_t bytes() const;

    Visit wanted = 0;
    std::uint64_t showing = 0;  ///< The last `TileLayerState::showing` that it was part of.

private:
    struct Animated {
        std::uint32_t row = 0;
        Tile tile = 0;
        Image shown;
    };
    struct Shape;

    void build(const ChunkTiles& tiles, const Recipe& recipe);
    void animate(const Recipe& recipe);
    static Shape shape_of(Tile tile, Image image, const Recipe& recipe);
    void write(std::uint32_t row, const Shape& shape);
    void survey();

    Quads quads_;
    std::vector<std::uint16_t> cells_;  ///< By row: the cell's index, with the two flags in chunk_quads.cpp.
    std::array<std::uint32_t, Lattice::most_lines + 1> line_starts_{};
    std::vector<Animated> animated_;
    Stillness still_;
    bool tidy_ = true;
    CellMask covers_{};
    std::optional<CellMask> covered_;
    std::vector<RowMask> uncovered_;
    Stamp cells_seen_ = 0;
    Stamp kinds_seen_ = 0;
    Style style_;
};

}  // namespace batchwork
