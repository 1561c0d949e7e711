#include "scene/traverse/command_writer.hpp"

#include <hwy/cache_control.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace batchwork {
namespace {

/// Within this distance of a transform group's origin, single precision is finer than 1/100 pixel.
constexpr float farthest_flattened = 65536;
/// How many entries ahead the walk asks for a node's memory. Sorted children lie all over the columns.
constexpr std::size_t prefetch_distance = 12;
/// A retained chunk's flag 0 asks for a new walk, which leaves this many flags for packets.
constexpr std::uint32_t most_tracked_packets = NodeStore::flags_per_set - 1;

constexpr glm::vec2 cannot_follow{std::numeric_limits<float>::quiet_NaN()};

bool is_plain_sprite(const NodeRecord& record) {
    return (record.flags & node_flags::all) == 0 && record.first_child == no_index;
}

PackedColor tinted(PackedColor color, const Inherited& parent) {
    if (!parent.tints) {
        return color;
    }
    const Color own = unpack(color);
    const glm::vec4 mixed = glm::vec4{own.r, own.g, own.b, own.a} * parent.color + 0.5F;
    return pack({static_cast<std::uint8_t>(mixed.r), static_cast<std::uint8_t>(mixed.g),
                 static_cast<std::uint8_t>(mixed.b), static_cast<std::uint8_t>(mixed.a)});
}

/// The node's scale and rotation.
glm::mat2 local_axes(const NodeStore& nodes, std::uint32_t slot) {
    const glm::vec2 direction = nodes.directions[slot];
    const glm::vec2 scale = nodes.records[slot].scale;
    return {direction * scale.x, glm::vec2{-direction.y, direction.x} * scale.y};
}

/// What the node hands down to its children.
Inherited inherited_from(const NodeStore& nodes, std::uint32_t slot, const Inherited& parent) {
    const NodeRecord& record = nodes.records[slot];
    Inherited own = parent;
    own.origin = parent.only_translates ? parent.origin + nodes.positions[slot]
                                        : parent.origin + parent.axes * nodes.positions[slot];
    if (record.scale != glm::vec2{1} || nodes.directions[slot] != glm::vec2{1, 0}) {
        own.axes = parent.axes * local_axes(nodes, slot);
        own.only_translates = false;
    }
    if (record.color != packed_white) {
        own.color *= fractions_of(unpack(record.color));
        own.tints = true;
    }
    if ((record.flags & node_flags::has_layer) != 0) {
        own.layer = nodes.layers[slot];
    }
    own.sorts_by_y = (record.flags & node_flags::sorts_by_y) != 0;
    return own;
}

}  // namespace

void CommandWriter::write(SceneGraph& scene, std::uint32_t group, std::span<const std::uint32_t> entries,
                          CommandList::Context context, CommandList& list, std::uint32_t dirty_flags) {
    scene_ = &scene;
    list_ = &list;
    group_ = group;
    dirty_flags_ = dirty_flags;
    list.context = context;
    list.tracks_moves = dirty_flags != no_index;
    list.items.clear();
    list.nodes.clear();
    count_ = 0;
    open_item_ = {.layer = context.layer};

    list.tracks_moves ? write_entries<true>(entries) : write_entries<false>(entries);
    end_item();
    if (scene.has_layers()) {
        sort_by_layer();
    }
    store();
    if (list.tracks_moves) {
        assign_dirty_flags();
    }
}

template <bool TracksMoves>
void CommandWriter::write_entries(std::span<const std::uint32_t> entries) {
    const SceneGraph& scene = *scene_;
    const Inherited top{.layer = list_->context.layer};
    for (std::size_t i = 0; i < entries.size(); ++i) {
        if (const std::uint32_t ahead = entries[std::min(i + prefetch_distance, entries.size() - 1)];
            ahead != no_index) {
            hwy::Prefetch(&scene.records[ahead]);
            hwy::Prefetch(&scene.positions[ahead]);
            hwy::Prefetch(&scene.directions[ahead]);
        }
        if (entries[i] == group_) {
            write_group_picture(top);
        } else if (entries[i] != no_index) {
            write_node<TracksMoves>(entries[i], top);
        }
    }
}

template <bool TracksMoves>
HWY_INLINE void CommandWriter::write_node(std::uint32_t slot, const Inherited& parent) {
    if constexpr (TracksMoves) {
        scene_->slots[slot].dirty_flag = dirty_flags_;
    }
    if (is_plain_sprite(scene_->records[slot])) [[likely]] {
        write_sprite<TracksMoves>(slot, parent);
    } else {
        write_subtree<TracksMoves>(slot, parent);
    }
}

template <bool TracksMoves>
HWY_INLINE void CommandWriter::write_sprite(std::uint32_t slot, const Inherited& parent) {
    const NodeRecord& record = scene_->records[slot];
    const std::uint32_t flags = record.flags & quad_flags::image_and_blend;
    const ImageShape& shape = scene_->image_store.shapes()[quad_flags::image(flags)];
    write_quad<TracksMoves>(
        slot, sprite_geometry(shape.quad, shape.size, record.anchor, record.scale, scene_->directions[slot]), flags,
        parent);
}

template <bool TracksMoves>
HWY_INLINE void CommandWriter::write_quad(std::uint32_t slot, const SpriteGeometry& geometry, std::uint32_t flags,
                                          const Inherited& parent) {
    if (count_ == capacity_) [[unlikely]] {
        grow();
    }
    if (parent.layer != open_item_.layer) [[unlikely]] {
        begin_item(parent.layer);
    }
    const NodeRecord& record = scene_->records[slot];
    const glm::vec2 position = scene_->positions[slot];
    const QuadStyle style{tinted(record.color, parent), flags};
    glm::vec2 offset = cannot_follow;
    if (parent.only_translates) {
        offset = parent.origin + geometry.offset;
        quads_.commands[count_] = {position + offset, geometry.x_axis, geometry.y_axis, style};
    } else {
        quads_.commands[count_] = {parent.origin + parent.axes * (position + geometry.offset),
                                   parent.axes * geometry.x_axis, parent.axes * geometry.y_axis, style};
    }
    if constexpr (TracksMoves) {
        quads_.offsets[count_] = record.first_child == no_index && !parent.sorts_by_y ? offset : cannot_follow;
    }
    quads_.owners[count_++] = slot;
}

template <bool TracksMoves>
void CommandWriter::write_subtree(std::uint32_t slot, const Inherited& parent) {
    SceneGraph& scene = *scene_;
    const NodeRecord& record = scene.records[slot];
    if ((record.flags & node_flags::hidden) != 0) {
        if constexpr (TracksMoves) {
            scene.assign_dirty_flag(slot, dirty_flags_);
        }
        return;
    }
    const Inherited own = inherited_from(scene, slot, parent);
    if (record.first_child != no_index && std::max(std::abs(own.origin.x), std::abs(own.origin.y)) > farthest_flattened)
        [[unlikely]] {
        scene.make_group(slot);
    }
    if ((record.flags & node_flags::has_group) != 0) {
        return embed(slot, parent, own.layer);
    }
    if ((record.flags & (node_flags::sorts_by_z | node_flags::sorts_by_y)) == 0) {
        if ((record.flags & node_flags::blank) == 0) {
            write_picture<TracksMoves>(slot, parent, own);
        }
        for (std::uint32_t child = record.first_child; child != no_index; child = scene.records[child].next_sibling) {
            write_node<TracksMoves>(child, own);
        }
        return;
    }
    const std::size_t first = sorted_children_.size();
    if ((record.flags & node_flags::blank) == 0) {
        sorted_children_.push_back(slot);
    }
    scene.for_each_child(slot, [&](std::uint32_t child) { sorted_children_.push_back(child); });
    sorter_.sort(scene, slot, std::span{sorted_children_}.subspan(first));
    for (std::size_t i = first, end = sorted_children_.size(); i < end; ++i) {
        const std::uint32_t next = sorted_children_[i];
        next == slot ? write_picture<TracksMoves>(slot, parent, own) : write_node<TracksMoves>(next, own);
    }
    sorted_children_.resize(first);
}

template <bool TracksMoves>
HWY_INLINE void CommandWriter::write_picture(std::uint32_t slot, const Inherited& parent, const Inherited& own) {
    constexpr std::uint32_t unusual =
        node_flags::has_shape | node_flags::has_material | node_flags::has_content | node_flags::has_layer;
    const std::uint32_t flags = scene_->records[slot].flags;
    if ((flags & unusual) == 0) {
        return write_sprite<TracksMoves>(slot, parent);
    }
    if ((flags & node_flags::has_content) != 0) {
        return write_content(slot, parent, own);
    }
    Inherited in_own_layer = parent;
    in_own_layer.layer = own.layer;
    if ((flags & (node_flags::has_shape | node_flags::has_material)) == 0) {
        return write_sprite<TracksMoves>(slot, in_own_layer);
    }
    const Quad quad = scene_->own_quad(slot);
    const glm::mat2 axes = local_axes(*scene_, slot);
    write_quad<TracksMoves>(slot, {axes * quad.corner, axes * quad.x_axis, axes * quad.y_axis}, quad.style.flags,
                            in_own_layer);
    quads_.details[count_ - 1] = quad.detail;
}

void CommandWriter::write_group_picture(const Inherited& top) {
    if (scene_->has(group_, node_flags::has_content)) {
        embed(group_, top, top.layer);
    } else if (!scene_->has(group_, node_flags::blank)) {
        begin_item(top.layer);
        append_fixed(group_, scene_->own_quad(group_));
    }
}

void CommandWriter::write_content(std::uint32_t slot, const Inherited& parent, const Inherited& own) {
    const Content::Summary& content = scene_->contents[slot]->summary();
    const bool is_axis_aligned = own.axes[0].y == 0 && own.axes[1].x == 0;
    const bool is_near = std::max(std::abs(own.origin.x), std::abs(own.origin.y)) <= farthest_flattened;
    if (!content.inline_quads || !list_->context.inlines || !is_axis_aligned || !is_near) {
        return embed(slot, parent, own.layer);
    }
    begin_item(own.layer);
    const glm::vec2 scale{own.axes[0].x, own.axes[1].y};
    const glm::vec2 origin = own.origin - scene_->records[slot].anchor * content.size * scale;
    const PackedColor color = tinted(scene_->records[slot].color, parent);
    for (Quad quad : *content.inline_quads) {
        // Each edge is placed by itself, so that quads which share one still do after rounding.
        const glm::vec2 end = origin + (quad.corner + quad.x_axis + quad.y_axis) * scale;
        quad.corner = origin + quad.corner * scale;
        quad.x_axis.x = end.x - quad.corner.x;
        quad.y_axis.y = end.y - quad.corner.y;
        quad.style.color = color;
        append_fixed(slot, quad);
    }
}

HWY_INLINE void CommandWriter::append_fixed(std::uint32_t slot, const Quad& quad) {
    if (count_ == capacity_) [[unlikely]] {
        grow();
    }
    quads_.commands[count_] = quad;
    if (quad.has(quad_flags::has_detail)) {
        quads_.details[count_] = quad.detail;
    }
    quads_.offsets[count_] = cannot_follow;
    quads_.owners[count_++] = slot;
}

void CommandWriter::embed(std::uint32_t slot, const Inherited& parent, int layer) {
    end_item();
    list_->items.push_back({.layer = layer, .node = static_cast<std::uint32_t>(list_->nodes.size())});
    list_->nodes.push_back({slot, slot != group_ && scene_->has(slot, node_flags::has_group), parent});
}

void CommandWriter::begin_item(int layer) {
    if (layer == open_item_.layer) {
        return;
    }
    end_item();
    open_item_.layer = layer;
}

void CommandWriter::end_item() {
    if (open_item_.first != count_) {
        open_item_.end = count_;
        list_->items.push_back(open_item_);
        open_item_.first = count_;
    }
}

void CommandWriter::Quads::resize(std::size_t size) {
    commands.resize(size);
    details.resize(size);
    owners.resize(size);
    offsets.resize(size);
}

void CommandWriter::grow() {
    capacity_ = std::max<std::size_t>(2 * capacity_, quads_per_block);
    quads_.resize(capacity_);
}

/// Brings the quads of each layer together, so that layers which alternate from node to node still give long spans.
void CommandWriter::sort_by_layer() {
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
    sorted_quads_.resize(capacity_);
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
            sorted_quads_.commands[next] = quads_.commands[i];
            sorted_quads_.owners[next] = quads_.owners[i];
            sorted_quads_.offsets[next] = quads_.offsets[i];
            if ((quads_.commands[i].style.flags & quad_flags::has_detail) != 0) {
                sorted_quads_.details[next] = quads_.details[i];
            }
        }
        items.back().end = next;
    }
    std::swap(quads_, sorted_quads_);
}

void CommandWriter::store() {
    list_->quads.assign(std::span{quads_.commands}.first(count_), quads_.details.data());
    const std::uint32_t* owners = quads_.owners.data();
    for (QuadBlock& block : list_->quads.blocks()) {
        block.owners.assign(owners, owners + block.size);
        owners += block.size;
    }
}

/// Gives each sprite that can follow a move the flag of its packet. Every other node has kept flag 0.
void CommandWriter::assign_dirty_flags() {
    list_->offsets.assign(quads_.offsets.begin(), quads_.offsets.begin() + count_);
    list_->first_slots.clear();
    std::uint32_t quad = 0;
    for (const QuadBlock& block : list_->quads.blocks()) {
        bool consecutive = true;
        for (std::uint32_t i = 0; i < block.size; ++i, ++quad) {
            const bool follows = !std::isnan(list_->offsets[quad].x) && quad / quads_per_packet < most_tracked_packets;
            if (follows) {
                scene_->slots[block.owners[i]].dirty_flag = dirty_flags_ + 1 + quad / quads_per_packet;
            }
            consecutive = consecutive && follows && block.owners[i] == block.owners[0] + i;
        }
        list_->first_slots.push_back(consecutive ? block.owners[0] : no_index);
    }
}

}  // namespace batchwork
