#include "scene/graph/children/command_list.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/containers/bits.hpp"
#include "scene/graph/children/entry_filters.hpp"

namespace batchwork {

bool CommandList::erase_removed(std::span<const std::uint32_t> entries) {
    EntryArray room;
    const std::span<const std::uint32_t> living = without_holes(entries, room);
    if (living.empty()) {
        return false;
    }
    const std::vector<std::uint32_t>& owners = quads.blocks().front().owners;
    std::array<std::uint16_t, quads_per_block> removed;
    std::size_t count = 0;
    for (auto owner = owners.begin(), next = owner; count != owners.size() - living.size(); next = owner + 1) {
        owner = std::mismatch(next, owners.end(), living.begin() + (next - owners.begin() - count), living.end()).first;
        removed[count++] = static_cast<std::uint16_t>(owner - owners.begin());
    }
    const std::span<const std::uint16_t> indices{removed.data(), count};
    quads.erase(indices);
    erase_indices(offsets, indices);
    items.front().end = quads.size();
    first_slots.front() = no_index;
    has_shifted = true;
    return true;
}

void CommandList::follow_moves(std::uint64_t packets, const glm::vec2* positions) {
    const std::span<QuadBlock> blocks = quads.blocks();
    for (std::size_t index = 0; index < blocks.size() && packets != 0; ++index, packets >>= packets_per_block) {
        QuadBlock& block = blocks[index];
        const auto moved = static_cast<PacketMask>(packets);
        const glm::vec2* const own_offsets = &offsets[index * quads_per_block];
        if (first_slots[index] != no_index) {
            block.move(moved, positions + first_slots[index], own_offsets);
            continue;
        }
        std::array<glm::vec2, quads_per_block> corners;
        for_each_bit(moved, [&](std::uint32_t packet) {
            const std::uint32_t end = std::min((packet + 1) * quads_per_packet, block.size);
            for (std::uint32_t i = packet * quads_per_packet; i < end; ++i) {
                corners[i] = !has_quad_per_entry && std::isnan(own_offsets[i].x)
                                 ? block.corners[i]
                                 : positions[block.owners[i]] + own_offsets[i];
            }
        });
        block.move(moved, corners.data(), nullptr);
    }
}

}  // namespace batchwork
