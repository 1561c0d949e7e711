#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/frame.hpp"

namespace batchwork {

/// A row for each node, in painting order once the scene is settled. The row is also the node's quad command.
struct NodeRows : Quads {
    std::vector<float> rotation;
    std::vector<glm::vec2> scale;
    std::vector<glm::vec2> anchor;
    std::vector<std::uint32_t> slot;  ///< Of the row's node.

    /// Rounds up to whole blocks. New rows are blank.
    void resize(std::size_t rows);

    /// Row `first + i` becomes what row `from[i]` was, and the rows after those are dropped.
    void rearrange(std::size_t first, std::span<const std::uint32_t> from);

private:
    std::vector<std::byte> scratch_;
};

}  // namespace batchwork
