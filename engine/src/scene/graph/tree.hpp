#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "base/rect.hpp"

namespace batchwork {

/// A node's place in the tree. Siblings form a ring, so the first child's `previous` is the last child.
struct TreeNode {
    static constexpr int parents_layer = std::numeric_limits<int>::min();

    std::uint32_t parent = no_index;
    std::uint32_t first_child = no_index;
    std::uint32_t next = no_index;
    std::uint32_t previous = no_index;
    std::uint32_t branch = no_index;
    float z = 0;
    int layer = parents_layer;
};

/// The shape of a scene, by slot. Slot 0 is the root.
class Tree {
public:
    TreeNode& operator[](std::uint32_t slot) { return nodes_[slot]; }
    const TreeNode& operator[](std::uint32_t slot) const { return nodes_[slot]; }

    /// Makes `slot` a node without parent or children.
    void reset(std::uint32_t slot);
    void attach(std::uint32_t slot, std::uint32_t parent);
    void detach(std::uint32_t slot);
    /// True for the node itself, too.
    bool descends_from(std::uint32_t slot, std::uint32_t ancestor) const;

    template <class Visit>
    void for_each_child(std::uint32_t parent, const Visit& visit) const {
        const std::uint32_t first = nodes_[parent].first_child;
        for (std::uint32_t child = first; child != no_index;) {
            visit(child);
            child = nodes_[child].next == first ? no_index : nodes_[child].next;
        }
    }

    void shrink_to_fit() { nodes_.shrink_to_fit(); }

private:
    std::vector<TreeNode> nodes_;
};

}  // namespace batchwork
