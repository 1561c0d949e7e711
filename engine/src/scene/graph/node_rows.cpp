#include "scene/graph/node_rows.hpp"

namespace batchwork {

void NodeRows::resize(std::size_t rows) {
    SpriteRows::resize(rows);
    tint.resize(size());
    slot.resize(size(), no_index);
    parent.resize(size(), 0);
    simple.resize(simple.empty() ? 0 : size());
}

void NodeRows::set_simple(std::uint32_t row, const SimpleFigure& figure) {
    if (figure || !simple.empty()) {
        simple.resize(size());
        simple[row] = figure;
    }
    if (figure.kind == SimpleFigure::Kind::crop) {
        part.resize(size());
    }
}

void NodeRows::outline_simple_figures(std::uint32_t line, std::span<const ImageShape> shapes) {
    for (std::uint32_t row = line * line_rows; row < (line + 1) * line_rows; ++row) {
        const SimpleFigure& figure = simple[row];
        if (!part.empty()) {
            part[row] = figure.kind == SimpleFigure::Kind::crop
                            ? batchwork::part_of({figure.first, figure.second}, shapes[look::image(look[row])].size)
                            : Part{};
        }
        if (figure) {
            const auto turn = [by = axes[row]](glm::vec2 point) {
                return glm::vec2{by.x, by.y} * point.x + glm::vec2{by.z, by.w} * point.y;
            };
            const SimpleFigure::Outline outline = figure.outline();
            offset[row] += turn(outline.corner);
            axes[row] = {turn(outline.across), turn(outline.down)};
        }
    }
}

void NodeRows::make_spare(std::uint32_t row) {
    look[row] = look::blank;
    position[row] = {0, 0};
    slot[row] = no_index;
    parent[row] = 0;
    set_material(row, 0);
    set_simple(row, {});
    mark_reshaped(row);
}

void NodeRows::move(std::span<const Move> moves) {
    const auto move_rows = [&]<class T>(std::vector<T>& column) {
        scratch_.resize(std::max(scratch_.size(), moves.size() * sizeof(T)));
        T* const rows = column.data();
        std::byte* const held = scratch_.data();
        for (std::size_t i = 0; i < moves.size(); ++i) {
            std::memcpy(held + i * sizeof(T), rows + moves[i].from, sizeof(T));
        }
        for (std::size_t i = 0; i < moves.size(); ++i) {
            std::memcpy(rows + moves[i].to, held + i * sizeof(T), sizeof(T));
        }
    };
    // The other columns are worked out again from these.
    move_rows(position);
    move_rows(look);
    move_rows(rotation);
    move_rows(scale);
    move_rows(anchor);
    move_rows(tint);
    move_rows(slot);
    move_rows(parent);
    if (!material.empty()) {
        move_rows(material);
    }
    if (!simple.empty()) {
        move_rows(simple);
    }
    for (const Move& move : moves) {
        mark_reshaped(move.to);
    }
}

void NodeRows::shrink_to_fit() {
    scratch_.clear();
    const auto shrink = [](auto&... columns) { (columns.shrink_to_fit(), ...); };
    shrink(position, offset, axes, color, look, material, part, simple, rotation, scale, anchor, tint, slot, parent,
           scratch_);
}

}  // namespace batchwork
