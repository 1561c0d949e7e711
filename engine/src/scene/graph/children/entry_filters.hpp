// Filters the entries of a chunk of children, a vector at a time.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "frame/quad_block.hpp"
#include "scene/graph/children/spatial_grid.hpp"

namespace batchwork {

/// A bit for each entry of a chunk, packet by packet.
using EntryMask = std::array<std::uint16_t, packets_per_block>;
using PacketReaches = std::array<float, packets_per_block>;

/// For each of `packets`, sets `found` to the entries whose positions are within the packet's reach of the view.
/// `entries` are slots, or `no_index` for a hole, which is never near. Returns the packets in which some node is not.
PacketMask find_near(std::span<const std::uint32_t> entries, PacketMask packets, const glm::vec2* positions,
                     const CullRect& view, const PacketReaches& reaches, EntryMask& found);

/// Room for all the entries of a chunk.
using EntryArray = std::array<std::uint32_t, quads_per_block>;

/// The entries that the mask selects and that are not holes, in order. They are written into `room`.
std::span<const std::uint32_t> select_entries(std::span<const std::uint32_t> entries, const EntryMask& selected,
                                              EntryArray& room);

inline std::span<const std::uint32_t> without_holes(std::span<const std::uint32_t> entries, EntryArray& room) {
    EntryMask all;
    all.fill(UINT16_MAX);
    return select_entries(entries, all, room);
}

}  // namespace batchwork
