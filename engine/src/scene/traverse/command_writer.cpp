#include "scene/traverse/command_writer.hpp"

#include <hwy/cache_control.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <limits>

namespace batchwork {
namespace {

/// Within this distance of a transform group's origin, single precision is finer than 1/100 pixel.
constexpr float farthest_flattened = 65536;
/// How many entries ahead the walk asks for a node's memory. Sorted children lie all over the columns.
constexpr std::size_t prefetch_distance = 32;
/// Each packet of 16 quads has a dirty flag that says that one of its sprites has moved. A chunk's first flag is kept
/// for all other edits, so this many packets can have one.
constexpr std::uint32_t most_tracked_packets = NodeStore::flags_per_set - 1;

/// Stands in `CommandList::offsets` for a quad that needs a new walk when its node moves.
constexpr glm::vec2 cannot_follow{std::numeric_limits<float>::quiet_NaN()};

bool is_far(Float4 point) {
    return std::max(std::abs(point[0]), std::abs(point[1])) > farthest_flattened;
}

PackedColor tinted(PackedColor color, Float4 tint) {
    const Color own = unpack(color);
    const glm::vec4 mixed = glm::vec4{own.r, own.g, own.b, own.a} * std::bit_cast<glm::vec4>(tint) + 0.5F;
    return pack({static_cast<std::uint8_t>(mixed.r), static_cast<std::uint8_t>(mixed.g),
                 static_cast<std::uint8_t>(mixed.b), static_cast<std::uint8_t>(mixed.a)});
}

/// A node's own transform, followed by the axes of its parent.
struct NodeTransform {
    Axes axes;
    Float4 position;  ///< Measured from its parent's origin.
};

/// The columns that the walk reads.
struct Columns {
    const std::uint32_t* flags;
    const NodeRecord* records;
    const glm::vec2* positions;
    const glm::vec2* directions;
    std::size_t direction_count;
    const ImageShape* shapes;

    /// Whether the node shows one image, or would if it were not hidden, and has no children, material or layer.
    bool is_plain_sprite(std::uint32_t slot) const {
        return ((flags[slot] & node_flags::all & ~node_flags::hidden) | (records[slot].first_child ^ no_index)) == 0;
    }
    bool is_rotated(std::uint32_t slot) const {
        return slot < direction_count &&
               std::bit_cast<std::uint64_t>(directions[slot]) != std::bit_cast<std::uint64_t>(no_rotation);
    }

    bool only_translates(std::uint32_t slot) const {
        return std::bit_cast<std::uint64_t>(records[slot].scale) == std::bit_cast<std::uint64_t>(glm::vec2{1}) &&
               !is_rotated(slot);
    }
    /// Whether the node shows nothing itself, and hands nothing but its position down to its children.
    bool is_plain_group(std::uint32_t slot) const {
        return (flags[slot] & node_flags::all) == node_flags::blank && records[slot].color == packed_white &&
               only_translates(slot);
    }

    HWY_INLINE NodeTransform transform_of(std::uint32_t slot, const Inherited& parent) const {
        const Float4 scale = to_float4(records[slot].scale);
        const Float4 position = to_float4(positions[slot]);
        const Axes axes = slot < direction_count ? Axes::of(scale, to_float4(directions[slot])) : Axes{}.scaled(scale);
        return parent.only_translates ? NodeTransform{axes, position}
                                      : NodeTransform{parent.axes * axes, parent.axes * position};
    }

    /// A parent's first children are usually in the slots just after its own.
    HWY_INLINE void prefetch(std::uint32_t slot, bool with_children) const {
        hwy::Prefetch(flags + slot);
        hwy::Prefetch(records + slot);
        hwy::Prefetch(positions + slot);
        if (slot < direction_count) {
            hwy::Prefetch(directions + slot);
        }
        if (with_children) {
            hwy::Prefetch(records + slot + 2);
            hwy::Prefetch(records + slot + 3);
            hwy::Prefetch(positions + slot + 3);
        }
    }
};

/// Turns a node's quad into a command in the coordinates of its transform group.
template <bool TracksMoves>
HWY_INLINE void write_command(const Columns& nodes, std::uint32_t slot, Float4 position, const SpriteGeometry& geometry,
                              std::uint32_t flags, const Inherited& parent, CommandBuffer& out) {
    const NodeRecord& record = nodes.records[slot];
    const std::size_t at = out.count++;
    const Float4 offset = parent.origin + geometry.offset;
    const PackedColor color = parent.tints ? tinted(record.color, parent.color) : record.color;
    out.quads.commands[at] = {
        to_point(position + offset), geometry.sides.x_axis(), geometry.sides.y_axis(), {color, flags}};
    if constexpr (TracksMoves) {
        const bool follows = record.first_child == no_index && parent.only_translates && !parent.sorts_by_y;
        out.quads.offsets[at] = follows ? to_point(offset) : cannot_follow;
    }
    out.quads.owners[at] = slot;
}

/// This is where a sprite's position, its image, its colour and its parents' transforms become one quad command.
template <bool TracksMoves>
HWY_INLINE void write_sprite(const Columns& nodes, std::uint32_t slot, const NodeTransform& transform,
                             const Inherited& parent, CommandBuffer& out) {
    const std::uint32_t flags = nodes.flags[slot] & quad_flags::image_and_blend;
    const ImageShape& image = nodes.shapes[quad_flags::image(flags)];
    const SpriteGeometry geometry = sprite_geometry(to_float4(image.quad), to_float4(image.size),
                                                    to_float4(nodes.records[slot].anchor), transform.axes);
    write_command<TracksMoves>(nodes, slot, transform.position, geometry, flags, parent, out);
    // Taking a hidden sprite back costs less than a branch, which a pool of objects would often mispredict.
    out.count -= (nodes.flags[slot] & node_flags::hidden) != 0 ? 1 : 0;
}

/// Asks for the memory of the contents of the entries and of their children, which lies all over the heap. The first
/// round fetches each content, and the second the quads that it points to.
void prefetch_contents(const NodeStore& nodes, std::span<const std::uint32_t> entries) {
    constexpr std::size_t cache_line = 64;
    const auto for_each_content = [&](const auto& visit) {
        for (const std::uint32_t entry : entries) {
            for (std::uint32_t slot = entry; slot != no_index;
                 slot = slot == entry ? nodes.records[slot].first_child : nodes.records[slot].next_sibling) {
                if (nodes.has(slot, node_flags::has_content)) {
                    visit(nodes.contents[slot]->summary());
                    std::atomic_signal_fence(std::memory_order_seq_cst);  // Or GCC drops the loop as having no effect.
                }
            }
        }
    };
    for_each_content([](const Content::Summary& content) { hwy::Prefetch(&content.inline_quads); });
    for_each_content([](const Content::Summary& content) {
        const std::span<const std::byte> bytes = std::as_bytes(content.inline_quads.value_or(std::span<const Quad>{}));
        for (std::size_t offset = 0; offset < bytes.size(); offset += cache_line) {
            hwy::Prefetch(&bytes[offset]);
        }
    });
}

/// Gives each sprite that can follow a move the flag of its packet. Every other node keeps the chunk's flag 0.
void assign_packet_flags(NodeStore& nodes, CommandList& list, std::span<const std::uint32_t> entries,
                         std::uint32_t first_flag) {
    bool all_follow = true;
    list.first_slots.clear();
    std::uint32_t quad = 0;
    for (const QuadBlock& block : list.quads.blocks()) {
        bool consecutive = true;
        for (std::uint32_t i = 0; i < block.size; ++i, ++quad) {
            const bool follows = !std::isnan(list.offsets[quad].x) && quad / quads_per_packet < most_tracked_packets;
            if (follows) {
                nodes.slots[block.owners[i]].dirty_flag = first_flag + 1 + quad / quads_per_packet;
            }
            all_follow = all_follow && follows;
            consecutive = consecutive && follows && block.owners[i] == block.owners[0] + i;
        }
        list.first_slots.push_back(consecutive ? block.owners[0] : no_index);
    }
    list.has_quad_per_entry = all_follow && list.items.size() == 1 && list.quads.blocks().size() == 1 &&
                              std::ranges::equal(list.quads.blocks().front().owners, entries);
}

}  // namespace

template <bool TracksMoves>
class CommandWriter::Walk {
public:
    Walk(CommandWriter& writer, SceneGraph& scene, std::uint32_t group, CommandList::Context context,
         std::uint32_t dirty_flag)
        : writer_{writer},
          buffer_{writer.buffer_},
          scene_{scene},
          nodes_{scene.flags.data(),      scene.records.data(),    scene.positions.data(),
                 scene.directions.data(), scene.directions.size(), scene.image_store.shapes().data()},
          group_{group},
          context_{context},
          dirty_flag_{dirty_flag} {}

    void write_entries(std::span<const std::uint32_t> entries) {
        const Inherited top{.layer = context_.layer};
        const std::uint32_t* const end = entries.data() + entries.size();
        // The processor fetches slots that follow one another by itself.
        const bool scattered = entries.size() > prefetch_distance && entries.back() - entries[1] != entries.size() - 2;
        prefetch_end_ = scattered ? end - prefetch_distance : entries.data();
        for (const std::uint32_t slot : entries.first(scattered ? prefetch_distance : 0)) {
            nodes_.prefetch(slot, true);
        }
        for (const std::uint32_t* next = entries.data(); next != end; ++next) {
            buffer_.reserve(end - next + NodeStore::most_flattened_nodes);
            if (nodes_.is_plain_sprite(*next)) {
                next = write_sprite_entries(next, end) - 1;
            } else if (*next == group_) {
                write_group_picture(top);
            } else {
                if (next < prefetch_end_) {
                    nodes_.prefetch(next[prefetch_distance], true);
                }
                write_entry(*next, top);
            }
        }
    }

private:
    HWY_INLINE void note_visit(std::uint32_t slot) {
        if constexpr (TracksMoves) {
            scene_.slots[slot].dirty_flag = dirty_flag_;
        }
    }

    /// Writes entries for as long as they are plain sprites, and returns the first that is not.
    const std::uint32_t* write_sprite_entries(const std::uint32_t* next, const std::uint32_t* end) {
        buffer_.set_layer(context_.layer);
        for (; next != end; ++next) {
            if (next < prefetch_end_) {
                nodes_.prefetch(next[prefetch_distance], false);
            }
            const std::uint32_t slot = *next;
            if (!nodes_.is_plain_sprite(slot)) {
                break;
            }
            note_visit(slot);
            write_sprite<TracksMoves>(nodes_, slot, nodes_.transform_of(slot, {}), {}, buffer_);
        }
        return next;
    }

    /// The same for a chain of siblings. Returns `no_index` at its end.
    HWY_INLINE std::uint32_t write_sprite_siblings(std::uint32_t slot, const Inherited& parent) {
        buffer_.set_layer(parent.layer);
        for (; slot != no_index && nodes_.is_plain_sprite(slot); slot = nodes_.records[slot].next_sibling) {
            note_visit(slot);
            write_sprite<TracksMoves>(nodes_, slot, nodes_.transform_of(slot, parent), parent, buffer_);
        }
        return slot;
    }

    /// What the node hands down to its children.
    HWY_INLINE Inherited inherited_from(std::uint32_t slot, const NodeTransform& transform,
                                        const Inherited& parent) const {
        const NodeRecord& record = nodes_.records[slot];
        const bool tints = record.color != packed_white;
        return {.axes = transform.axes,
                .origin = parent.origin + transform.position,
                .color = tints ? parent.color * to_float4(normalized_color(unpack(record.color))) : parent.color,
                .layer = (nodes_.flags[slot] & node_flags::has_layer) != 0 ? scene_.layers[slot] : parent.layer,
                .only_translates = parent.only_translates && nodes_.only_translates(slot),
                .tints = parent.tints || tints,
                .sorts_by_y = (nodes_.flags[slot] & node_flags::sorts_by_y) != 0};
    }

    /// Most parents in a game only place their parts, and the compiler makes a shorter loop for those.
    HWY_INLINE void write_entry(std::uint32_t slot, const Inherited& top) {
        const Float4 position = to_float4(nodes_.positions[slot]);
        if (!nodes_.is_plain_group(slot) || is_far(position)) {
            return write_subtree(slot, top);
        }
        note_visit(slot);
        const Inherited own{.origin = position, .layer = top.layer};
        if (const std::uint32_t rest = write_sprite_siblings(nodes_.records[slot].first_child, own); rest != no_index) {
            write_siblings(rest, Inherited{own});
        }
    }

    HWY_INLINE void write_siblings(std::uint32_t slot, const Inherited& parent) {
        while (slot != no_index) {
            if (nodes_.is_plain_sprite(slot)) {
                slot = write_sprite_siblings(slot, parent);
            } else {
                write_subtree(slot, parent);
                slot = nodes_.records[slot].next_sibling;
            }
        }
    }

    void write_subtree(std::uint32_t slot, const Inherited& parent) {
        const NodeRecord& record = nodes_.records[slot];
        if ((nodes_.flags[slot] & node_flags::hidden) != 0) {
            if constexpr (TracksMoves) {
                scene_.assign_dirty_flag(slot, dirty_flag_);
            }
            return;
        }
        note_visit(slot);
        const NodeTransform transform = nodes_.transform_of(slot, parent);
        const Inherited own = inherited_from(slot, transform, parent);
        if (record.first_child != no_index && is_far(own.origin)) [[unlikely]] {
            scene_.make_group(slot);
        }
        if ((nodes_.flags[slot] & node_flags::has_group) != 0) {
            return buffer_.embed({slot, true, parent}, own.layer);
        }
        if ((nodes_.flags[slot] & (node_flags::sorts_by_z | node_flags::sorts_by_y)) != 0) {
            return write_sorted_family(slot, parent, own);
        }
        if ((nodes_.flags[slot] & node_flags::blank) == 0) {
            write_picture(slot, transform, parent, own);
        }
        write_siblings(record.first_child, own);
    }

    /// Writes a node's picture and its children, in the order that their `z` and y give.
    HWY_NOINLINE void write_sorted_family(std::uint32_t slot, const Inherited& parent, const Inherited& own) {
        std::vector<std::uint32_t>& stack = writer_.sorted_children_;
        const std::size_t first = stack.size();
        if (!scene_.has(slot, node_flags::blank)) {
            stack.push_back(slot);
        }
        scene_.for_each_child(slot, [&](std::uint32_t child) { stack.push_back(child); });
        writer_.sorter_.sort(scene_, slot, std::span{stack}.subspan(first));
        for (std::size_t i = first, end = stack.size(); i < end; ++i) {
            stack[i] == slot ? write_picture(slot, nodes_.transform_of(slot, parent), parent, own)
                             : write_subtree(stack[i], own);
        }
        stack.resize(first);
    }

    HWY_INLINE void write_picture(std::uint32_t slot, const NodeTransform& transform, const Inherited& parent,
                                  const Inherited& own) {
        const std::uint32_t flags = nodes_.flags[slot];
        if ((flags & node_flags::has_content) != 0) {
            return write_content(slot, parent, own);
        }
        buffer_.set_layer(own.layer);
        if ((flags & (node_flags::has_shape | node_flags::has_material)) != 0) {
            return write_detailed_quad(slot, parent);
        }
        write_sprite<TracksMoves>(nodes_, slot, transform, parent, buffer_);
    }

    /// Writes a simple shape, or a sprite with a material.
    HWY_NOINLINE void write_detailed_quad(std::uint32_t slot, const Inherited& parent) {
        const Quad quad = scene_.own_quad(slot);
        const auto [axes, position] = nodes_.transform_of(slot, parent);
        buffer_.quads.details[buffer_.count] = quad.detail;
        write_command<TracksMoves>(
            nodes_, slot, position,
            {axes * to_float4(quad.corner), axes * Axes{to_float4(glm::vec4{quad.x_axis, quad.y_axis})}},
            quad.style.flags, parent, buffer_);
    }

    /// Writes the picture of the transform group itself, whose transform and colour its `GroupTransform` applies.
    void write_group_picture(const Inherited& top) {
        if (scene_.has(group_, node_flags::has_content)) {
            buffer_.embed({group_, false, top}, top.layer);
        } else if (!scene_.has(group_, node_flags::blank)) {
            const Quad quad = scene_.own_quad(group_);
            buffer_.set_layer(top.layer);
            buffer_.quads.commands[buffer_.count] = quad;
            buffer_.quads.details[buffer_.count] = quad.detail;
            buffer_.quads.offsets[buffer_.count] = cannot_follow;
            buffer_.quads.owners[buffer_.count++] = group_;
        }
    }

    /// Copies a small content's quads in among the sprites. Any other content is left to draw itself.
    HWY_NOINLINE void write_content(std::uint32_t slot, const Inherited& parent, const Inherited& own) {
        const Content::Summary& content = scene_.contents[slot]->summary();
        const bool is_axis_aligned = own.axes.x_axis().y == 0 && own.axes.y_axis().x == 0;
        if (!content.inline_quads || !context_.inlines || !is_axis_aligned || is_far(own.origin)) {
            return buffer_.embed({slot, false, parent}, own.layer);
        }
        const NodeRecord& record = nodes_.records[slot];
        const Float4 scale = shuffle<0, 3, 0, 3>(own.axes.values);
        const Float4 origin = own.origin - to_float4(record.anchor) * to_float4(content.size) * scale;
        const PackedColor color = parent.tints ? tinted(record.color, parent.color) : record.color;
        buffer_.set_layer(own.layer);
        buffer_.note_inline_content();
        buffer_.reserve(content.inline_quads->size() + NodeStore::most_flattened_nodes);
        for (const Quad& quad : *content.inline_quads) {
            // Each edge is placed by itself, so that quads which share one still do after rounding.
            const Float4 first = to_float4(quad.corner);
            const Float4 corner = origin + first * scale;
            const Float4 size = origin + (first + to_float4(quad.x_axis) + to_float4(quad.y_axis)) * scale - corner;
            const std::size_t at = buffer_.count++;
            const Axes sides = Axes{}.scaled(size);
            buffer_.quads.commands[at] = {to_point(corner), sides.x_axis(), sides.y_axis(), {color, quad.style.flags}};
            buffer_.quads.details[at] = quad.detail;
            if constexpr (TracksMoves) {
                buffer_.quads.offsets[at] = cannot_follow;
            }
            buffer_.quads.owners[at] = slot;
        }
    }

    CommandWriter& writer_;
    CommandBuffer& buffer_;
    SceneGraph& scene_;
    const Columns nodes_;
    const std::uint32_t group_;
    const CommandList::Context context_;
    const std::uint32_t dirty_flag_;
    const std::uint32_t* prefetch_end_ = nullptr;  ///< Each entry before this one prefetches for a later one.
};

void CommandWriter::write(SceneGraph& scene, std::uint32_t group, std::span<const std::uint32_t> entries,
                          CommandList::Context context, CommandList& list, std::uint32_t dirty_flags) {
    // Removed children leave holes among the entries. Taking those out first spares the walk a branch that it would
    // often mispredict.
    EntryArray living;
    const std::span<const std::uint32_t> slots = without_holes(entries, living);
    if (list.has_inline_contents) {
        prefetch_contents(scene, slots);
    }
    list.context = context;
    list.tracks_moves = dirty_flags != no_index;
    buffer_.begin(list);
    if (list.tracks_moves) {
        Walk<true>{*this, scene, group, context, dirty_flags}.write_entries(slots);
    } else {
        Walk<false>{*this, scene, group, context, dirty_flags}.write_entries(slots);
    }
    buffer_.finish();
    if (list.tracks_moves) {
        assign_packet_flags(scene, list, slots, dirty_flags);
    }
}

}  // namespace batchwork
