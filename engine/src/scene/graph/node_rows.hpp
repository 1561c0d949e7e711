#pragma once

#include <span>

#include "scene/content/simple_figure.hpp"
#include "scene/content/sprite_rows.hpp"

namespace batchwork {

/// A row for each node, in painting order once the scene is settled. The row is also the node's quad command, with
/// the poses of the groups between the node and its space worked in. Spare rows are blank.
struct NodeRows : SpriteRows {
    std::vector<Color> tint;            ///< The node's own colour.
    std::vector<std::uint32_t> slot;    ///< Of the row's node.
    std::vector<std::uint32_t> parent;  ///< The branch of its parent.
    std::vector<SimpleFigure> simple;   ///< Empty until a row has one.

    struct Move {
        std::uint32_t from;
        std::uint32_t to;
    };

    /// Rounds up to whole lines. New rows are spare.
    void resize(std::size_t rows);
    SimpleFigure simple_of(std::uint32_t row) const { return simple.empty() ? SimpleFigure{} : simple[row]; }
    void set_simple(std::uint32_t row, const SimpleFigure& figure);
    /// Turns the unit squares of a line's simple figures, which were just shaped, into their outlines.
    void outline_simple_figures(std::uint32_t line, std::span<const ImageShape> shapes);
    void make_spare(std::uint32_t row);
    /// Copies the rows all at once.
    void move(std::span<const Move> moves);
    void shrink_to_fit();

private:
    std::vector<std::byte> scratch_;
};

}  // namespace batchwork
