#include "scene/graph/tree.hpp"

#include <algorithm>
#include <tuple>

namespace batchwork {

void Tree::reset(std::uint32_t slot) {
    nodes_.resize(std::max<std::size_t>(nodes_.size(), slot + 1));
    nodes_[slot] = {};
}

void Tree::attach(std::uint32_t slot, std::uint32_t parent) {
    TreeNode& node = nodes_[slot];
    std::uint32_t& first = nodes_[parent].first_child;
    if (first == no_index) {
        first = node.previous = slot;
    }
    node.parent = parent;
    node.next = first;
    node.previous = nodes_[first].previous;
    nodes_[node.previous].next = slot;
    nodes_[first].previous = slot;
}

void Tree::detach(std::uint32_t slot) {
    const TreeNode& node = nodes_[slot];
    nodes_[node.previous].next = node.next;
    nodes_[node.next].previous = node.previous;
    if (std::uint32_t& first = nodes_[node.parent].first_child; first == slot) {
        first = node.next == slot ? no_index : node.next;
    }
}

bool Tree::descends_from(std::uint32_t slot, std::uint32_t ancestor) const {
    const bool has_children = nodes_[ancestor].first_child != no_index;
    while (has_children && slot != no_index && slot != ancestor) {
        slot = nodes_[slot].parent;
    }
    return slot == ancestor;
}

}  // namespace batchwork
