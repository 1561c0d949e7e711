// How a transform group finds the children that may be in view without walking them.
#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "base/containers/bits.hpp"
#include "scene/graph/children/child_list.hpp"

namespace batchwork {
namespace {

/// A spatial grid is not worth building for fewer children than this.
constexpr std::size_t least_children_to_index = 2048;
constexpr std::uint32_t most_frames_between_grids = 1024;

/// How far a node and its descendants may reach from its position, in its parent's coordinates.
float scaled_reach(const NodeRecord& record, float reach) {
    return std::max(std::abs(record.scale.x), std::abs(record.scale.y)) * reach;
}
float scaled_reach(const NodeRecord& record) {
    return scaled_reach(record, record.reach);
}

/// The greater of two reaches. One that is not a number counts as infinite.
float widened(float reach, float other) {
    return std::isnan(other) ? std::numeric_limits<float>::infinity() : std::max(reach, other);
}

/// Works out the reach of a node with its descendants, and has edits of those set `flag`.
float measure(NodeStore& nodes, std::uint32_t slot, std::uint32_t flag) {
    const NodeRecord* const records = nodes.records.data();
    if (records[slot].first_child == no_index) {
        return nodes.records[slot].reach;
    }
    float reach = nodes.has(slot, node_flags::blank) ? 0 : nodes.picture_reach(slot);
    for (std::uint32_t child = records[slot].first_child; child != no_index; child = records[child].next_sibling) {
        nodes.slots[child].dirty_flag = flag;
        const glm::vec2 position = glm::abs(nodes.positions[child]);
        const float farthest = position.x + position.y + scaled_reach(records[child], measure(nodes, child, flag));
        reach = widened(reach, farthest);
    }
    return reach;
}

std::span<const std::uint32_t> packet_of(std::span<const std::uint32_t> entries, std::uint32_t packet) {
    const std::size_t first = packet * quads_per_packet;
    return entries.subspan(first, std::min<std::size_t>(quads_per_packet, entries.size() - first));
}

PacketMask packets_in(std::span<const std::uint32_t> entries) {
    return bit_range(0, (entries.size() + quads_per_packet - 1) / quads_per_packet);
}

/// Whether the entries that passed are several, and mostly side by side, as the visible rows of a list are.
bool are_neighbours(const EntryMask& passed, std::size_t count) {
    constexpr std::size_t several = 4;
    if (count < several) {
        return false;
    }
    std::size_t runs = 0;
    for (const std::uint32_t bits : passed) {
        runs += std::popcount(bits & ~(bits << 1));
    }
    return runs * several <= count;
}

}  // namespace

void ChildList::begin_culling(NodeStore& nodes, ChildChunk& chunk) {
    const std::span<const std::uint32_t> entries = entries_of(chunk);
    for (std::uint32_t i = 0; i < entries.size(); ++i) {
        if (entries[i] != no_index && entries[i] != owner_) {
            nodes.slots[entries[i]].dirty_flag = chunk.dirty_flags + i / quads_per_packet;
        }
    }
    chunk.state = ChildChunk::State::culled;
    chunk.stale = true;
    chunk.unmeasured = chunk.unindexed = chunk.recently_edited = UINT32_MAX;
}

void ChildList::measure_packet(NodeStore& nodes, ChildChunk& chunk, std::uint32_t packet) {
    float greatest = 0;
    for (const std::uint32_t slot : packet_of(entries_of(chunk), packet)) {
        if (slot != no_index) {
            nodes.records[slot].reach = measure(nodes, slot, chunk.dirty_flags + ChildChunk::descendant_flags + packet);
            greatest = widened(greatest, scaled_reach(nodes.records[slot]));
        }
    }
    chunk.packet_reaches[packet] = greatest;
    chunk.unmeasured &= ~(1U << packet);
}

void ChildList::find_candidates(const CullRect& view) {
    grid_.query(view, [&](std::uint32_t index) {
        ChildChunk& chunk = chunks_[index >> chunk_shift_];
        const std::uint32_t within = index & (chunk_capacity() - 1);
        chunk.candidate_packets |= 1U << within / quads_per_packet;
        chunk.candidates[within / quads_per_packet] |= 1U << within % quads_per_packet;
    });
}

CullResult ChildList::cull(NodeStore& nodes, ChildChunk& chunk, const CullRect& view, std::vector<std::uint32_t>& out) {
    const bool may_store = in_drawing_order();
    if (chunk.state != ChildChunk::State::culled) {
        begin_culling(nodes, chunk);
    }
    const std::span<const std::uint32_t> entries = entries_of(chunk);
    const PacketMask unindexed = chunk.unindexed & packets_in(entries);
    if ((unindexed | chunk.candidate_packets) == 0) {
        return CullResult::appended_survivors;  // The grid holds all its children, and has found none.
    }
    EntryMask passed{};

    // A child whose position is in view passes whatever its reach, which then need not be known.
    PacketMask undecided = unindexed & ~chunk.unmeasured;
    if (const PacketMask unmeasured = unindexed & chunk.unmeasured; unmeasured != 0) {
        const PacketMask partly_outside = find_near(entries, unmeasured, nodes.positions.data(), view, {}, passed);
        for_each_bit(partly_outside, [&](std::uint32_t packet) { measure_packet(nodes, chunk, packet); });
        undecided |= partly_outside;
    }
    // Judging a packet by its greatest reach reads nothing of a child but its position.
    if (undecided != 0) {
        find_near(entries, undecided, nodes.positions.data(), view, chunk.packet_reaches, passed);
    }

    const auto test_each = [&](std::uint32_t packet, std::uint32_t children) {
        passed[packet] = 0;
        for_each_bit(children, [&](std::uint32_t i) {
            const std::size_t index = packet * quads_per_packet + i;
            if (const std::uint32_t slot = index < entries.size() ? entries[index] : no_index; slot != no_index) {
                const float reach = scaled_reach(nodes.records[slot]);
                passed[packet] |= view.may_meet(nodes.positions[slot], reach) ? 1U << i : 0;
            }
        });
    };
    const float large_reach = std::min(view.high.x - view.low.x, view.high.y - view.low.y) / 8;
    for_each_bit(undecided, [&](std::uint32_t packet) {
        if (chunk.packet_reaches[packet] > large_reach) {
            test_each(packet, passed[packet]);
        }
    });
    for_each_bit(std::exchange(chunk.candidate_packets, 0), [&](std::uint32_t packet) {
        if (const std::uint32_t candidates = std::exchange(chunk.candidates[packet], 0);
            (unindexed >> packet & 1) == 0) {
            test_each(packet, candidates);
        }
    });

    EntryArray room;
    const std::span<const std::uint32_t> survivors = select_entries(entries, passed, room);
    survivors_ += survivors.size();
    chunk.mostly_passed = 2 * survivors.size() >= entries.size();
    if (may_store && (chunk.mostly_passed || (!chunk.edited_last_frame && are_neighbours(passed, survivors.size())))) {
        return CullResult::worth_storing;
    }
    out.insert(out.end(), survivors.begin(), survivors.end());
    return CullResult::appended_survivors;
}

/// Every few frames, puts the children that were left alone into the grid, if many such are being tested in vain.
void ChildList::update_grid(NodeStore& nodes) {
    if (added_.size() < least_children_to_index || ++frames_since_grid_ < frames_between_grids_) {
        return;
    }
    frames_since_grid_ = 0;
    const auto still_packets = [&](const ChildChunk& chunk) {
        return chunk.state == ChildChunk::State::culled ? packets_in(entries_of(chunk)) & ~chunk.recently_edited : 0;
    };
    std::size_t tested_in_vain = 0;
    for (const ChildChunk& chunk : chunks()) {
        tested_in_vain +=
            std::popcount(still_packets(chunk) & chunk.unindexed) * std::min(quads_per_packet, chunk_capacity());
    }
    if (4 * tested_in_vain >= added_.size() && 4 * survivors_ < added_.size()) {
        std::vector<SpatialGrid::Circle> circles;
        circles.reserve(added_.size());
        for (ChildChunk& chunk : chunks()) {
            const PacketMask still = still_packets(chunk);
            for_each_bit(still & chunk.unmeasured, [&](std::uint32_t packet) { measure_packet(nodes, chunk, packet); });
            for_each_bit(still, [&](std::uint32_t packet) {
                std::uint32_t index = ((&chunk - chunks_.data()) << chunk_shift_) + packet * quads_per_packet;
                for (const std::uint32_t slot : packet_of(entries_of(chunk), packet)) {
                    if (slot != no_index) {
                        const float reach = scaled_reach(nodes.records[slot]);
                        circles.push_back({nodes.positions[slot], reach, index});
                    }
                    ++index;
                }
            });
            chunk.unindexed = ~still;
        }
        grid_.build(circles);
        // Children that rest and move by turns would otherwise have it built again and again.
        frames_between_grids_ = std::min(2 * frames_between_grids_, most_frames_between_grids);
    }
    for (ChildChunk& chunk : chunks()) {
        chunk.recently_edited = 0;
    }
}

}  // namespace batchwork
