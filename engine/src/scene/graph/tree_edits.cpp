// The links between nodes, and which nodes are transform groups.
#include <limits>

#include "base/check.hpp"
#include "base/fail.hpp"
#include "scene/graph/scene_graph.hpp"

namespace batchwork {

/// Adds to the weights from the node's parent up to the nearest transform group, and invalidates the chunk that the
/// node is in. Returns the ancestor that should become a transform group, or `no_index`.
std::uint32_t SceneGraph::add_weight_above(std::uint32_t slot, std::int32_t amount) {
    std::uint32_t lowest_heavy = no_index;
    std::uint32_t weight = 0;
    for (; !has(parent_of(slot), node_flags::has_group); slot = parent_of(slot)) {
        weight = weights.edit(parent_of(slot)) += amount;
        lowest_heavy = lowest_heavy == no_index && weight >= most_flattened_nodes / 2 ? parent_of(slot) : lowest_heavy;
    }
    TransformGroup& group = *groups[parent_of(slot)];
    group.weight += amount;
    group.children.invalidate(links[slot].among_siblings);
    return weight >= most_flattened_nodes ? lowest_heavy : no_index;
}

void SceneGraph::attach(std::uint32_t slot, std::uint32_t parent) {
    links[slot].parent = parent;
    records[slot].next_sibling = no_index;
    if (z[slot] != 0) {
        set_flag(parent, node_flags::sorts_by_z, true);
    }
    if (has(parent, node_flags::has_group)) {
        groups[parent]->children.append(*this, slot);
    } else {
        std::uint32_t& first = records[parent].first_child;
        if (first == no_index) {
            first = slot;
        } else {
            links[slot].among_siblings = links[first].among_siblings;
            records[links[first].among_siblings].next_sibling = slot;
        }
        links[first].among_siblings = slot;
        assign_dirty_flag(slot, slots[parent].dirty_flag);
    }
    if (const std::uint32_t heavy = add_weight_above(slot, 1 + weights[slot]); heavy != no_index) {
        make_group(heavy);
    }
    note_growth(parent);
}

void SceneGraph::detach(std::uint32_t slot) {
    const std::uint32_t parent = parent_of(slot);
    if (has(parent, node_flags::has_group)) {
        groups[parent]->weight -= 1 + weights[slot];
        return groups[parent]->children.erase(*this, slot);
    }
    add_weight_above(slot, -static_cast<std::int32_t>(1 + weights[slot]));
    std::uint32_t& first = records[parent].first_child;
    const std::uint32_t previous = links[slot].among_siblings;
    const std::uint32_t next = records[slot].next_sibling;
    links[next != no_index ? next : first].among_siblings = previous;
    (first == slot ? first : records[previous].next_sibling) = next;
}

TransformGroup& SceneGraph::make_group(std::uint32_t slot) {
    if (has(slot, node_flags::has_group)) {
        return *groups[slot];
    }
    TransformGroup& group = *(groups.edit(slot) = std::make_unique<TransformGroup>(slot));
    group.weight = weights[slot];
    weights.reset(slot);
    if (parent_of(slot) != no_index) {
        add_weight_above(slot, -static_cast<std::int32_t>(group.weight));
    }
    for_each_child(slot, [&](std::uint32_t child) { group.children.append(*this, child); });
    group.children.invalidate_order();
    records[slot].first_child = no_index;
    set_flag(slot, node_flags::has_group, true);
    records[slot].reach = std::numeric_limits<float>::infinity();
    return group;
}

void SceneGraph::remove(Node node) {
    const std::uint32_t slot = columns.slot_of(node);
    if (slot == 0) {
        fail("the root cannot be removed; remove its children");
    }
    detach(slot);
    doomed_.assign(1, slot);
    for (std::size_t next = 0; next < doomed_.size(); ++next) {
        for_each_child(doomed_[next], [&](std::uint32_t child) { doomed_.push_back(child); });
    }
    // Slots are reused last in, first out, so a subtree of the same form gets these in the same order.
    for (auto doomed = doomed_.rbegin(); doomed != doomed_.rend(); ++doomed) {
        destroy(*doomed);
    }
}

void SceneGraph::reparent(Node node, Node parent) {
    const std::uint32_t new_parent = columns.slot_of(parent);
    const std::uint32_t slot = columns.slot_of(node);
    const bool has_children = has(slot, node_flags::has_group) || records[slot].first_child != no_index;
    std::uint32_t above = new_parent;
    while (has_children && above != no_index && above != slot) {
        above = parent_of(above);
    }
    if (above == slot) {
        fail("a node cannot be put under itself or under one of its own descendants");
    }
    detach(slot);
    attach(slot, new_parent);
}

}  // namespace batchwork
