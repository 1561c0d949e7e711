// How a transform group finds the children that may be in view without walking them.
#include <algorithm>
#include <cmath>
#include <limits>

#include "base/bits.hpp"
#include "scene/graph/child_list.hpp"

namespace batchwork {
namespace {

/// A spatial grid is not worth building for fewer children than this.
constexpr std::size_t least_children_to_index = 2048;
constexpr std::uint32_t most_frames_between_grids = 1024;

/// How far a node and its descendants may reach from its position, in its parent's coordinates.
float scaled_reach(const NodeRecord& record, float reach) {
    return std::max(std::abs(record.scale.x), std::abs(record.scale.y)) * reach;
}

/// Works out the reach of a node with its descendants, and has edits of those set `flag`.
float measure(NodeStore& nodes, std::uint32_t slot, std::uint32_t flag) {
    const NodeRecord* const records = nodes.records.data();
    if (records[slot].first_child == no_index) {
        return nodes.reaches[slot];
    }
    float reach = nodes.picture_reach(slot);
    for (std::uint32_t child = records[slot].first_child; child != no_index; child = records[child].next_sibling) {
        nodes.slots[child].dirty_flag = flag;
        const glm::vec2 position = glm::abs(nodes.positions[child]);
        const float farthest = position.x + position.y + scaled_reach(records[child], measure(nodes, child, flag));
        reach = std::isnan(farthest) ? std::numeric_limits<float>::infinity() : std::max(reach, farthest);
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
    for (const std::uint32_t slot : packet_of(entries_of(chunk), packet)) {
        if (slot != no_index) {
            nodes.reaches[slot] = measure(nodes, slot, chunk.dirty_flags + ChildChunk::descendant_flags + packet);
        }
    }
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

void ChildList::cull(NodeStore& nodes, ChildChunk& chunk, const CullRect& view, std::vector<std::uint32_t>& out) {
    if (chunk.state != ChildChunk::State::culled) {
        begin_culling(nodes, chunk);
    }
    const std::span<const std::uint32_t> entries = entries_of(chunk);
    const glm::vec2* const positions = nodes.positions.data();
    const NodeRecord* const records = nodes.records.data();
    const float* const reaches = nodes.reaches.data();
    const CullRect rect = view;

    // Every entry is written, and the count moves on only for those that pass, so no branch depends on the answer.
    std::array<std::uint32_t, quads_per_block + 1> passed;
    std::size_t count = 0;
    const auto test = [&](std::uint32_t entry) {
        const std::uint32_t slot = entry != no_index ? entry : 0;
        passed[count] = slot;
        count += (entry != no_index) & rect.may_meet(positions[slot], scaled_reach(records[slot], reaches[slot]));
    };
    // A child whose position is in view passes whatever its reach, which then need not be known.
    const auto pass_if_all_inside = [&](std::span<const std::uint32_t> packet) {
        std::size_t end = count;
        bool all_inside = true;
        for (const std::uint32_t entry : packet) {
            passed[end] = entry;
            end += entry != no_index ? 1 : 0;
            all_inside &= rect.contains(positions[entry != no_index ? entry : 0]) | (entry == no_index);
        }
        count = all_inside ? end : count;
        return all_inside;
    };

    const PacketMask candidate_packets = std::exchange(chunk.candidate_packets, 0);
    for_each_bit((chunk.unindexed | candidate_packets) & packets_in(entries), [&](std::uint32_t number) {
        const std::span<const std::uint32_t> packet = packet_of(entries, number);
        const std::uint32_t candidates =
            (candidate_packets >> number & 1) != 0 ? std::exchange(chunk.candidates[number], 0) : 0;
        if ((chunk.unindexed >> number & 1) == 0) {
            return for_each_bit(candidates & bit_range(0, packet.size()), [&](std::uint32_t i) { test(packet[i]); });
        }
        if ((chunk.unmeasured >> number & 1) != 0) {
            if (pass_if_all_inside(packet)) {
                return;
            }
            measure_packet(nodes, chunk, number);
        }
        std::ranges::for_each(packet, test);
    });
    out.insert(out.end(), passed.begin(), passed.begin() + count);
    survivors_ += count;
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
                        const float reach = scaled_reach(nodes.records[slot], nodes.reaches[slot]);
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
