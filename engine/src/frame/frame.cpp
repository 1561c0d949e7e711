#include "frame/frame.hpp"

namespace batchwork {

Changes changes_since(const Piece& piece, Stamp then) {
    Changes changes;
    if (piece.quads->blocks[piece.block].changed > then) {
        const LineStamps* stamps = &piece.quads->lines[piece.block * block_lines];
        for_each_bit(piece.count == block_rows ? all_bits : piece.rows.lines(), [&](std::uint32_t line) {
            changes.moved |= static_cast<Bits>(stamps[line].moved > then) << line;
            changes.reshaped |= static_cast<Bits>(stamps[line].reshaped > then) << line;
        });
    }
    return changes;
}

std::size_t quad_count(std::span<const Piece> pieces) {
    std::size_t count = 0;
    for (const Piece& piece : pieces) {
        count += piece.count;
    }
    return count;
}

std::vector<std::uint32_t> rows_of(std::span<const Piece> pieces) {
    std::vector<std::uint32_t> rows;
    rows.reserve(quad_count(pieces));
    for (const Piece& piece : pieces) {
        piece.for_each_row([&](std::uint32_t row) { rows.push_back(row); });
    }
    return rows;
}

}  // namespace batchwork
