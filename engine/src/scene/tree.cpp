#include "scene/tree.hpp"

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

void Tree::open(const PaintingOrder::Entry& group, PaintingOrder& out) {
    out.groups.push_back({group.slot, group.space});
    const auto space = static_cast<std::uint32_t>(out.groups.size());
    const std::size_t first = stack_.size();
    // The node itself paints after its children below 0 and before the others.
    stack_.push_back({group, 0, 0, true});
    bool any_z = false;
    std::uint32_t rank = 0;
    for_each_child(group.slot, [&](std::uint32_t child) {
        const TreeNode& node = nodes_[child];
        const int layer = node.layer == TreeNode::parents_layer ? group.layer : node.layer;
        stack_.push_back({{child, space, layer}, node.z, ++rank, node.first_child == no_index});
        any_z = any_z || node.z != 0;
    });
    if (any_z) {
        std::sort(stack_.begin() + first, stack_.end(),
                  [](const Step& a, const Step& b) { return std::tie(a.z, a.rank) < std::tie(b.z, b.rank); });
    }
    std::reverse(stack_.begin() + first, stack_.end());
}

void Tree::painting_order(PaintingOrder& out) {
    out.nodes.clear();
    out.groups.clear();
    open({0, 0, nodes_[0].layer == TreeNode::parents_layer ? 0 : nodes_[0].layer}, out);
    while (!stack_.empty()) {
        const Step step = stack_.back();
        stack_.pop_back();
        if (step.opened) {
            out.nodes.push_back(step.node);
        } else {
            open(step.node, out);
        }
    }
    if (std::ranges::is_sorted(out.nodes, {}, &PaintingOrder::Entry::layer)) {
        return;
    }
    // The place in the key makes the sort stable without the buffer that std::stable_sort allocates.
    unsorted_ = out.nodes;
    layer_keys_.clear();
    for (const PaintingOrder::Entry& node : unsorted_) {
        layer_keys_.push_back(static_cast<std::uint64_t>(std::int64_t{node.layer} - INT32_MIN) << 32 |
                              layer_keys_.size());
    }
    std::ranges::sort(layer_keys_);
    std::ranges::transform(layer_keys_, out.nodes.begin(),
                           [&](std::uint64_t key) { return unsorted_[key & UINT32_MAX]; });
}

}  // namespace batchwork
