#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <span>

#include "image/image_store.hpp"
#include "scene/node_rows.hpp"

namespace batchwork {

/// Bounds in a group's space. They are NaN if any value that went into them was not finite.
struct Extent {
    glm::vec2 low{};
    glm::vec2 high{};
};

/// A summary of the drawn quads among `block_rows` rows. It lets traversal keep or drop them all at once.
struct Block {
    Extent positions;
    Extent centers;            ///< Of the quads, from their positions.
    glm::vec2 reach{};         ///< The most that a quad extends from its centre.
    std::uint32_t space = 0;   ///< `no_index` if the quads are in several.
    std::uint32_t blends = 0;  ///< A bit for each; 0 if nothing is drawn.
};

/// Works out the offsets and axes of a block's quads from their images and transforms, and all of its summary but
/// the positions.
void reshape_block(NodeRows& rows, std::span<const ImageShape> shapes, std::uint32_t index, Block& block);

Extent positions_of_block(const Quads& quads, std::uint32_t index);

}  // namespace batchwork
