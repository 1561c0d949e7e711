#include "batch/overlap_grid.hpp"

#include <algorithm>
#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "batch/overlap_grid.cpp"
#include <hwy/foreach_target.h>

#include "frame/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace batchwork::HWY_NAMESPACE {
namespace {

void stack_boxes(OverlapGrid::Storage& grid, std::span<const PixelBox> boxes, OverlapGrid::Chooser chooser) {
    const Words d;
    const auto guards = hn::Set(d, PixelBox::guards);
    const std::uint32_t depth = grid.depth;
    const std::uint32_t columns = grid.columns;
    const int shift = grid.shift;
    OverlapGrid::Cell* const cells = grid.cells.data();
    std::uint32_t* const entries = grid.entries.data();
    for (std::uint32_t quad = 0; quad < boxes.size(); ++quad) {
        const PixelBox box = boxes[quad];
        const auto for_each_cell = [&](const auto& visit) HWY_ATTR {
            for (std::uint32_t y = box.low >> 16 >> shift; y <= box.high >> 16 >> shift; ++y) {
                for (std::uint32_t x = (box.low & 0xffff) >> shift; x <= (box.high & 0xffff) >> shift; ++x) {
                    visit(cells[y * columns + x], entries + std::size_t{y * columns + x} * 3 * depth);
                }
            }
        };

        // PixelBox::overlaps on whole vectors. Entries that are not in use have level 0, which changes nothing.
        const auto low = hn::Set(d, box.low);
        const auto high = hn::Set(d, box.high) | guards;
        auto highest = hn::Zero(d);
        std::uint32_t floor = 0;
        for_each_cell([&](const OverlapGrid::Cell& cell, const std::uint32_t* entry) HWY_ATTR {
            floor = std::max(floor, cell.floor);
            for (std::uint32_t i = 0; i < std::min(cell.added, depth); i += hn::Lanes(d)) {
                const auto met = (high - hn::LoadU(d, entry + i)) & (hn::LoadU(d, entry + depth + i) - low) & guards;
                highest = hn::Max(highest, hn::IfThenElseZero(met == guards, hn::LoadU(d, entry + 2 * depth + i)));
            }
        });
        floor = std::max(floor, hn::GetLane(hn::MaxOfLanes(d, highest)));

        const std::uint32_t level = chooser.choose(chooser.context, quad, floor);
        for_each_cell([&](OverlapGrid::Cell& cell, std::uint32_t* entry) HWY_ATTR {
            if (level > cell.floor) {
                entry += cell.added++ & (depth - 1);
                cell.floor = std::max(cell.floor, entry[2 * depth]);
                entry[0] = box.low;
                entry[depth] = box.high | PixelBox::guards;
                entry[2 * depth] = level;
            }
        });
    }
}

}  // namespace
}  // namespace batchwork::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace batchwork {
namespace {

constexpr std::uint32_t cell_depth = 16;
constexpr std::size_t most_cells = 1 << 14;
constexpr int one_cell_shift = 15;

/// Cells about twice as wide as a typical quad: most quads then touch few cells, and a cell holds few quads.
int cell_shift_for(std::span<const PixelBox> boxes) {
    std::size_t bits = 0;
    for (const PixelBox box : boxes) {
        const std::uint32_t span = box.high - box.low;
        bits += std::bit_width(((span & 0xffff) + (span >> 16)) * 3 / 4);
    }
    return std::max(3, static_cast<int>((bits + boxes.size() / 2) / boxes.size()));
}

}  // namespace

HWY_EXPORT(stack_boxes);

void OverlapGrid::stack_with(std::span<const PixelBox> boxes, glm::ivec2 view_size, Chooser chooser) {
    Storage& grid = storage_;
    const bool exact = boxes.size() <= exact_quads;
    grid.depth = exact ? std::max<std::uint32_t>(cell_depth, std::bit_ceil(boxes.size())) : cell_depth;
    grid.shift = exact ? one_cell_shift : cell_shift_for(boxes);
    const auto cells_along = [&](int pixels) { return (static_cast<std::size_t>(pixels) >> grid.shift) + 1; };
    while (cells_along(view_size.x) * cells_along(view_size.y) > most_cells) {
        ++grid.shift;
    }
    grid.columns = cells_along(view_size.x);
    grid.cells.assign(grid.columns * cells_along(view_size.y), {});
    grid.entries.assign(grid.cells.size() * 3 * grid.depth, 0);
    HWY_DYNAMIC_DISPATCH(stack_boxes)(grid, boxes, chooser);
}

}  // namespace batchwork
#endif
