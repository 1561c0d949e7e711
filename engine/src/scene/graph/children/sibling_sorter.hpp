#pragma once

#include <span>
#include <vector>

#include "base/containers/radix_sort.hpp"
#include "scene/graph/node_store.hpp"

namespace batchwork {

/// Puts the children of one node in drawing order. It keeps its memory for the next call.
class SiblingSorter {
public:
    /// Sorts by `z`, and then by y if the parent asks for that. O(n). `slots` are in the order in which they were
    /// added, which equal nodes keep. If the parent itself is the first of them, it ends up after the children below z
    /// 0.
    void sort(const NodeStore& nodes, std::uint32_t parent, std::span<std::uint32_t> slots) {
        if (nodes.has(parent, node_flags::sorts_by_y)) {
            sort_by_y(nodes, parent, slots);
        }
        if (nodes.has(parent, node_flags::sorts_by_z)) {
            sort_by_z(nodes, parent, slots);
        }
    }

private:
    void sort_by_y(const NodeStore& nodes, std::uint32_t parent, std::span<std::uint32_t> slots);
    void sort_by_z(const NodeStore& nodes, std::uint32_t parent, std::span<std::uint32_t> slots);
    /// The first so many of `items_`, which never shrinks.
    std::span<SortItem> items(std::size_t count);

    std::vector<SortItem> items_;
    std::vector<SortItem> scratch_;
    std::vector<std::uint32_t> at_zero_;
};

}  // namespace batchwork
