#include "frame/quads.hpp"

namespace batchwork {

void Quads::resize(std::size_t rows) {
    lines.resize((rows + line_rows - 1) / line_rows);
    blocks.resize((rows + block_rows - 1) / block_rows);
    rows = lines.size() * line_rows;
    position.resize(rows, {0, 0});
    offset.resize(rows, {0, 0});
    axes.resize(rows, {0, 0, 0, 0});
    color.resize(rows);
    look.resize(rows, look::blank);
    material.resize(material.empty() ? 0 : rows);
    part.resize(part.empty() ? 0 : rows);
}

void Quads::set_material(std::uint32_t row, std::uint32_t index) {
    if (index != material_of(row)) {
        material.resize(size());
        material[row] = index;
    }
}

void Quads::stamp_all(Stamp now) {
    std::ranges::fill(lines, LineStamps{now, now});
    for (Block& block : blocks) {
        block.changed = now;
    }
}

}  // namespace batchwork
