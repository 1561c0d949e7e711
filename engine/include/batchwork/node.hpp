#pragma once

#include <cstdint>

namespace batchwork {

/// A handle to a node. The default one stands for no node.
struct Node {
    std::uint32_t index = UINT32_MAX;
    std::uint32_t generation = 0;

    explicit operator bool() const { return index != UINT32_MAX; }
    bool operator==(const Node&) const = default;
};

}  // namespace batchwork
