#pragma once

#include <span>
#include <vector>

#include "base/radix_sort.hpp"
#include "scene/graph/node_store.hpp"

namespace batchwork {

/// Puts the children of one node in drawing order. It keeps its memory for the next call.
class SiblingSorter {
public:
    /// Sorts by `z`, and then by y if the parent asks for that. O(n). `slots` are in the order in which they were
    /// added, which equal nodes keep. If the parent itself is the first of them, it ends up after the children below z
    /// 0.
    void sort(const NodeStore& nodes, std::uint32_t parent, std::span<std::uint32_t> slots) {
        items_.resize(slots.size());
        SortItem* const items = items_.data();
        const auto sort_by = [&](const auto& key_of, std::uint32_t key_of_parent) {
            for (std::size_t i = 0; i < slots.size(); ++i) {
                items[i] = {slots[i] == parent ? key_of_parent : key_of(slots[i]), slots[i]};
            }
            radix_sort(items_, scratch_);
            for (std::size_t i = 0; i < slots.size(); ++i) {
                slots[i] = items[i].value;
            }
        };
        if (nodes.has(parent, node_flags::sorts_by_y)) {
            sort_by([positions = nodes.positions.data()](std::uint32_t slot) { return sort_key(positions[slot].y); },
                    0);
        }
        if (nodes.has(parent, node_flags::sorts_by_z)) {
            sort_by([&](std::uint32_t slot) { return sort_key(nodes.z[slot]); }, sort_key(0.0F));
        }
    }

private:
    std::vector<SortItem> items_;
    std::vector<SortItem> scratch_;
};

}  // namespace batchwork
