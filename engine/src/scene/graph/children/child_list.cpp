// How a transform group's children follow edits.
#include "scene/graph/children/child_list.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <utility>

#include "base/check.hpp"

namespace batchwork {
namespace {

/// A chunk aims at no more nodes than this, descendants included.
constexpr std::uint32_t nodes_per_chunk = 768;
/// Sorting so few children costs too little to be worth putting off.
constexpr std::size_t few_children = 256;
/// How many frames an order, or a chunk, must be left alone before it is taken to be at rest.
constexpr std::uint8_t frames_to_rest = 8;

/// Notes what the dirty flags of a stored chunk ask for, and follows the moves that need no new walk.
void take_stored_edits(ChildChunk& chunk, std::span<const std::uint32_t> entries, NodeStore::DirtyBits dirty,
                       const NodeStore& nodes) {
    CommandList& commands = chunk.commands;
    const bool tracks = commands.tracks_moves;
    bool edited = chunk.restructured || (dirty.restyled | dirty.changed) != 0 || (tracks && (dirty.moved & 1) != 0);
    if (chunk.lost_children) {
        edited =
            edited || (tracks && (chunk.stale || !commands.has_quad_per_entry || !commands.erase_removed(entries)));
    }
    if (edited && chunk.edited_last_frame) {
        chunk.busy_frames = frames_to_rest;
    } else if (chunk.busy_frames != 0) {
        chunk.busy_frames -= 1;
    }
    chunk.edited_last_frame = edited;
    const bool is_behind = !tracks && (dirty.moved != 0 || chunk.lost_children);
    // After an erasure any move recomputes every corner. Where few move, a walk that renews the flags is cheaper.
    const bool needs_new_flags =
        commands.has_shifted && !chunk.lost_children && dirty.moved != 0 && std::popcount(dirty.moved) < 4;
    chunk.stale = chunk.stale || edited || is_behind || needs_new_flags;
    if (!chunk.stale && dirty.moved != 0) {
        commands.follow_moves(commands.has_shifted ? UINT64_MAX : dirty.moved >> 1, nodes.positions.data());
    }
}

void take_culled_edits(ChildChunk& chunk, NodeStore::DirtyBits dirty) {
    const std::uint64_t any = dirty.moved | dirty.changed;
    chunk.edited_last_frame = chunk.restructured || chunk.lost_children || (any | dirty.restyled) != 0;
    const auto descendants = static_cast<PacketMask>(any >> ChildChunk::descendant_flags);
    chunk.unmeasured |= descendants | static_cast<PacketMask>(dirty.changed);
    chunk.recently_edited |= static_cast<PacketMask>(any) | descendants;
    chunk.unindexed |= chunk.recently_edited;
}

}  // namespace

void ChildList::append(NodeStore& nodes, std::uint32_t slot) {
    if (holes_ > added_.size() / 2 + quads_per_packet) {  // No frame has come to close them.
        close_holes(nodes);
    }
    const auto index = static_cast<std::uint32_t>(added_.size());
    added_.push_back(slot);
    nodes.links[slot].among_siblings = index;
    invalidate(index);
    const std::size_t chunk = index >> chunk_shift_;
    const std::uint32_t packet = index % chunk_capacity() / quads_per_packet;
    nodes.assign_dirty_flag(slot, chunk < chunk_count_ ? chunks_[chunk].dirty_flags + packet : 0);

    const float z = nodes.z[slot];
    order_is_known_ = order_is_known_ && z >= last_z_;
    last_z_ = std::max(last_z_, z);
}

void ChildList::erase(NodeStore& nodes, std::uint32_t slot) {
    const std::uint32_t index = nodes.links[slot].among_siblings;
    BATCHWORK_ASSERT(index != 0 && index < added_.size());
    added_[index] = no_index;
    holes_ += 1;
    restructured_ = true;
    // Presorted chunks do not follow `added_`, and are all made anew after this.
    if (!presorted_ && index >> chunk_shift_ < chunk_count_) {
        chunks_[index >> chunk_shift_].lost_children = true;
    }
}

void ChildList::invalidate(std::uint32_t index) {
    restructured_ = true;
    if (const std::size_t number = index >> chunk_shift_; number < chunk_count_) {
        ChildChunk& chunk = chunks_[number];
        const PacketMask packet = 1U << index % chunk_capacity() / quads_per_packet;
        chunk.restructured = true;
        chunk.unmeasured |= packet;
        chunk.recently_edited |= packet;
    }
}

void ChildList::release(NodeStore& nodes) {
    for (const ChildChunk& chunk : chunks_) {
        nodes.free_dirty_flags(chunk.dirty_flags);
    }
}

std::span<const std::uint32_t> ChildList::entries_of(const ChildChunk& chunk) const {
    const std::span<const std::uint32_t> all = presorted_ ? sorted_ : added_;
    const std::size_t first = static_cast<std::size_t>(&chunk - chunks_.data()) << chunk_shift_;
    return all.subspan(first, std::min<std::size_t>(chunk_capacity(), all.size() - first));
}

CommandList& ChildList::next_temporary_list() {
    if (temporary_count_ == temporary_lists_.size()) {
        temporary_lists_.push_back(std::make_unique<CommandList>());
    }
    return *temporary_lists_[temporary_count_++];
}

void ChildList::update(NodeStore& nodes, SiblingSorter& sorter, Version frame, std::uint32_t weight, bool keeps_all) {
    if (std::exchange(frame_, frame) == frame) {
        return;
    }
    if (holes_ > added_.size() / 4 + quads_per_packet) {
        close_holes(nodes);
    }
    const bool moved = take_edits(nodes);
    const bool disturbed =
        std::exchange(restructured_, false) || !order_is_known_ || (moved && nodes.has(owner_, node_flags::sorts_by_y));
    choose_order(nodes, sorter, disturbed, keeps_all);
    fit_chunks(nodes, weight);
    update_grid(nodes);
    temporary_count_ = 0;
    survivors_ = 0;
}

void ChildList::close_holes(NodeStore& nodes) {
    std::uint32_t kept = 1;
    for (const std::uint32_t slot : children()) {
        if (slot != no_index) {
            nodes.links[slot].among_siblings = kept;
            added_[kept++] = slot;
        }
    }
    added_.resize(kept);
    holes_ = 0;
    chunk_count_ = 0;
}

bool ChildList::take_edits(NodeStore& nodes) {
    bool moved = false;
    for (ChildChunk& chunk : chunks()) {
        const NodeStore::DirtyBits dirty = nodes.take_dirty_flags(chunk.dirty_flags);
        moved = moved || dirty.moved != 0;
        if (chunk.state == ChildChunk::State::stored) {
            take_stored_edits(chunk, entries_of(chunk), dirty, nodes);
        } else {
            take_culled_edits(chunk, dirty);
        }
        chunk.restructured = chunk.lost_children = false;
    }
    return moved;
}

bool ChildList::check_added_in_order(const NodeStore& nodes) const {
    if (nodes.has(owner_, node_flags::sorts_by_y)) {
        return false;
    }
    // The group's own picture is the first entry, and counts as z 0.
    float previous = nodes.has(owner_, node_flags::blank) ? -std::numeric_limits<float>::infinity() : 0;
    return !nodes.has(owner_, node_flags::sorts_by_z) || std::ranges::all_of(children(), [&](std::uint32_t slot) {
        return slot == no_index || std::exchange(previous, nodes.z[slot]) <= nodes.z[slot];
    });
}

void ChildList::choose_order(NodeStore& nodes, SiblingSorter& sorter, bool disturbed, bool keeps_all) {
    if (!std::exchange(order_is_known_, true)) {
        added_in_order_ = check_added_in_order(nodes);
        const auto last = std::find_if(added_.rbegin(), added_.rend(), [](std::uint32_t it) { return it != no_index; });
        last_z_ = *last != owner_ ? nodes.z[*last] : 0;
    }
    quiet_frames_ = disturbed ? 0 : quiet_frames_ + 1;
    if (presorted_ && disturbed) {
        presorted_ = false;
        chunk_count_ = 0;
    }
    // Sorting every child pays only if the order then lasts, and if culling would not have spared most of the work.
    const std::size_t living = added_.size() - holes_;
    const bool rests_in_view = quiet_frames_ >= frames_to_rest && 2 * survivors_ >= living;
    if (!in_drawing_order() && (keeps_all || living <= few_children || rests_in_view)) {
        sorted_.clear();
        std::ranges::remove_copy(added_, std::back_inserter(sorted_), no_index);
        sorter.sort(nodes, owner_, sorted_);
        presorted_ = true;
        chunk_count_ = 0;
    }
}

void ChildList::fit_chunks(NodeStore& nodes, std::uint32_t weight) {
    const std::uint32_t living = added_.size() - holes_;
    const std::uint64_t fitting = std::uint64_t{nodes_per_chunk} * living / (weight + 1);
    const std::uint32_t shift = std::bit_width(std::clamp<std::uint64_t>(fitting, 1, quads_per_block)) - 1;
    if (chunk_count_ == 0 || shift > chunk_shift_ + 1 || shift + 1 < chunk_shift_) {
        chunk_shift_ = shift;
        chunk_count_ = 0;
        grid_.clear();
    }
    const std::size_t entries = (presorted_ ? sorted_ : added_).size();
    for (; chunk_count_ << chunk_shift_ < entries; ++chunk_count_) {
        if (chunk_count_ == chunks_.size()) {
            chunks_.emplace_back().dirty_flags = nodes.allocate_dirty_flags();
        }
        ChildChunk& chunk = chunks_[chunk_count_];
        nodes.take_dirty_flags(chunk.dirty_flags);
        chunk.state = ChildChunk::State::fresh;
        chunk.stale = true;
        chunk.restructured = chunk.lost_children = false;
    }
}

}  // namespace batchwork
