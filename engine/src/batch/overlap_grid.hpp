#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <span>
#include <vector>

#include "frame/culling.hpp"

namespace batchwork {

/// Remembers where on the screen the quads so far were drawn, and at which level.
///
/// Each cell keeps the boxes of the last quads that touched it, and tests against them exactly. What it must drop
/// raises a floor for the whole cell, which can cost a draw call but never the picture. A frame of up to
/// `exact_quads` has one cell that drops nothing.
class OverlapGrid {
public:
    static constexpr std::size_t exact_quads = 1024;

    /// Chooses a quad's level from its index and the highest level under it.
    struct Chooser {
        std::uint32_t (*choose)(void* context, std::uint32_t quad, std::uint32_t floor);
        void* context;
    };

    /// Lays the boxes in order on an empty screen, each at the level that `choose(quad, floor)` returns. `floor` is
    /// 0 where nothing is under the quad, and the level must not be below it.
    template <class Choose>
    void stack(std::span<const PixelBox> boxes, glm::ivec2 view_size, Choose choose) {
        const auto call = [](void* context, std::uint32_t quad, std::uint32_t floor) -> std::uint32_t {
            return (*static_cast<Choose*>(context))(quad, floor);
        };
        stack_with(boxes, view_size, {call, &choose});
    }

    struct Cell {
        std::uint32_t floor = 0;
        std::uint32_t added = 0;
    };

    struct Storage {
        int shift = 0;  ///< Cells are 2^shift pixels square.
        std::uint32_t columns = 0;
        std::uint32_t depth = 0;  ///< Entries in a cell: a power of two, and a whole number of vectors.
        std::vector<Cell> cells;
        std::vector<std::uint32_t> entries;  ///< For each cell: `depth` lows, as many highs, as many levels.
    };

private:
    void stack_with(std::span<const PixelBox> boxes, glm::ivec2 view_size, Chooser chooser);

    Storage storage_;
};

}  // namespace batchwork
