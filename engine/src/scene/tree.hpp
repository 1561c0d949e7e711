#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "core/rect.hpp"

namespace batchwork {

/// A node's place in the tree. Siblings form a ring, so the first child's `previous` is the last child.
struct TreeNode {
    static constexpr int parents_layer = std::numeric_limits<int>::min();

    std::uint32_t parent = no_index;
    std::uint32_t first_child = no_index;
    std::uint32_t next = no_index;
    std::uint32_t previous = no_index;
    float z = 0;
    int layer = parents_layer;
};

/// A node with children. Its transform is the space that they are drawn in.
struct Group {
    std::uint32_t slot;
    std::uint32_t parent_space;
};

/// Space 0 is the world; group i makes space i + 1.
struct PaintingOrder {
    struct Entry {
        std::uint32_t slot;
        std::uint32_t space;
        int layer;
    };
    std::vector<Entry> nodes;
    std::vector<Group> groups;  ///< Parents come before their children.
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

    /// Depth first by `z`, then stably by layer. A loop, so that depth is no limit.
    void painting_order(PaintingOrder& out);

private:
    struct Step {
        PaintingOrder::Entry node;
        float z;
        std::uint32_t rank;  ///< Among its siblings.
        bool opened;         ///< Its children are on the stack already.
    };

    void open(const PaintingOrder::Entry& group, PaintingOrder& out);

    std::vector<TreeNode> nodes_;
    std::vector<Step> stack_;
    std::vector<PaintingOrder::Entry> unsorted_;
    std::vector<std::uint64_t> layer_keys_;
};

}  // namespace batchwork
