#include "scene/traverse/command_buffer.hpp"

#include <algorithm>

namespace batchwork {

void CommandBuffer::Quads::resize(std::size_t size) {
    commands.resize(size);
    details.resize(size);
    owners.resize(size);
    offsets.resize(size);
}

void CommandBuffer::begin(CommandList& list) {
    list_ = &list;
    list.items.clear();
    list.nodes.clear();
    list.has_inline_contents = list.has_quad_per_entry = list.has_shifted = false;
    count = 0;
    open_item_ = {.layer = list.context.layer};
}

void CommandBuffer::embed(const CommandList::EmbeddedNode& node, int layer) {
    end_item();
    list_->items.push_back({.layer = layer, .node = static_cast<std::uint32_t>(list_->nodes.size())});
    list_->nodes.push_back(node);
}

void CommandBuffer::end_item() {
    if (open_item_.first != count) {
        open_item_.end = count;
        list_->items.push_back(open_item_);
        open_item_.first = count;
    }
}

void CommandBuffer::finish() {
    end_item();
    sort_by_layer();
    list_->quads.assign(std::span{quads.commands}.first(count), quads.details.data());
    const std::uint32_t* owners = quads.owners.data();
    for (QuadBlock& block : list_->quads.blocks()) {
        block.owners.assign(owners, owners + block.size);
        owners += block.size;
    }
    if (list_->tracks_moves) {
        list_->offsets.assign(quads.offsets.begin(), quads.offsets.begin() + count);
    }
}

/// Brings the quads of each layer together, so that layers which alternate from node to node still give long spans.
void CommandBuffer::sort_by_layer() {
    std::vector<CommandList::Item>& items = list_->items;
    if (std::ranges::is_sorted(items, {}, &CommandList::Item::layer)) {
        return;
    }
    // A transform group may hold any layer, so nothing moves past one.
    item_order_.clear();
    std::size_t first_movable = 0;
    for (std::uint32_t i = 0; i <= items.size(); ++i) {
        const bool is_barrier =
            i == items.size() || (items[i].node != no_index && list_->nodes[items[i].node].is_group);
        if (is_barrier) {
            radix_sort(std::span{item_order_}.subspan(first_movable), sort_scratch_);
            first_movable = i + 1;
        }
        if (i < items.size()) {
            item_order_.push_back({sort_key(items[i].layer), i});
        }
    }

    unsorted_items_.assign(items.begin(), items.end());
    items.clear();
    sorted_quads_.resize(quads.commands.size());
    std::uint32_t next = 0;
    for (const SortItem order : item_order_) {
        const CommandList::Item& item = unsorted_items_[order.value];
        if (item.node != no_index) {
            items.push_back(item);
            continue;
        }
        if (items.empty() || items.back().node != no_index || items.back().layer != item.layer) {
            items.push_back({.layer = item.layer, .first = next});
        }
        for (std::uint32_t i = item.first; i < item.end; ++i, ++next) {
            sorted_quads_.commands[next] = quads.commands[i];
            sorted_quads_.owners[next] = quads.owners[i];
            sorted_quads_.offsets[next] = quads.offsets[i];
            if ((quads.commands[i].style.flags & quad_flags::has_detail) != 0) {
                sorted_quads_.details[next] = quads.details[i];
            }
        }
        items.back().end = next;
    }
    std::swap(quads, sorted_quads_);
}

}  // namespace batchwork
