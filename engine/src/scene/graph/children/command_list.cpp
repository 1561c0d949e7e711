#include "scene/graph/children/command_list.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/containers/bits.hpp"

namespace batchwork {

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
                corners[i] =
                    std::isnan(own_offsets[i].x) ? block.corners[i] : positions[block.owners[i]] + own_offsets[i];
            }
        });
        block.move(moved, corners.data(), nullptr);
    }
}

}  // namespace batchwork
