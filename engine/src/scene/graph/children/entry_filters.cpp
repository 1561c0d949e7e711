#include "scene/graph/children/entry_filters.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "scene/graph/children/entry_filters.cpp"
#include <hwy/foreach_target.h>

#include "frame/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace batchwork::HWY_NAMESPACE {
namespace {

using Packet = std::array<std::uint32_t, quads_per_packet>;

/// The packet of entries from `first` on. If that is short, it is copied into `padded` and filled with holes.
HWY_INLINE const std::uint32_t* whole_packet(std::span<const std::uint32_t> entries, std::size_t first,
                                             Packet& padded) {
    if (entries.size() - first >= quads_per_packet) {
        return &entries[first];
    }
    padded.fill(no_index);
    std::ranges::copy(entries.subspan(first), padded.begin());
    return padded.data();
}

std::size_t select_entries(std::span<const std::uint32_t> entries, const EntryMask& selected, std::uint32_t* out) {
    const Words words;
    const auto lane_bits = hn::Set(words, 1) << hn::Iota(words, 0);
    std::size_t count = 0;
    // Looping over the bits of a word takes one hard branch for the chunk, where a test would take one for each packet.
    PacketMask packets = 0;
    for (std::uint32_t packet = 0; packet * quads_per_packet < entries.size(); ++packet) {
        packets |= static_cast<PacketMask>(selected[packet] != 0) << packet;
    }
    for (; packets != 0; packets &= packets - 1) {
        const std::size_t first = std::countr_zero(packets) * quads_per_packet;
        Packet padded;
        const std::uint32_t* const slots = whole_packet(entries, first, padded);
        for (std::uint32_t lane = 0; lane < quads_per_packet; lane += hn::Lanes(words)) {
            const auto some = hn::LoadU(words, slots + lane);
            const auto is_selected = hn::TestBit(hn::Set(words, selected[first / quads_per_packet] >> lane), lane_bits);
            const auto kept = hn::AndNot(some == hn::Set(words, no_index), is_selected);
            hn::StoreU(hn::Compress(some, kept), words, out + count);
            count += hn::CountTrue(words, kept);
        }
    }
    return count;
}

PacketMask find_near(std::span<const std::uint32_t> entries, PacketMask packets, const glm::vec2* positions,
                     const CullRect& view, const PacketReaches& reaches, EntryMask& found) {
    const Floats d;
    const Words words;
    const auto lane_numbers = hn::Iota(words, 0);
    // First each packet's positions are brought side by side, unless its slots are consecutive and they already are.
    std::array<glm::vec2, quads_per_block> gathered;
    std::array<const glm::vec2*, packets_per_block> sources;
    EntryMask living;
    for (PacketMask left = packets; left != 0; left &= left - 1) {
        const std::uint32_t packet = std::countr_zero(left);
        const std::uint32_t first = packet * quads_per_packet;
        Packet padded;
        const std::uint32_t* const slots = whole_packet(entries, first, padded);
        std::uint32_t holes = 0;
        std::uint32_t in_sequence = 0;
        for (std::uint32_t lane = 0; lane < quads_per_packet; lane += hn::Lanes(words)) {
            const auto some = hn::LoadU(words, slots + lane);
            holes |= bits_of(words, some == hn::Set(words, no_index)) << lane;
            in_sequence |= bits_of(words, some == hn::Set(words, slots[0] + lane) + lane_numbers) << lane;
        }
        living[packet] = static_cast<std::uint16_t>(~holes);
        if ((in_sequence & ~holes) == UINT16_MAX) {
            sources[packet] = positions + slots[0];
            continue;
        }
        sources[packet] = &gathered[first];
        for (std::uint32_t i = 0; i < quads_per_packet; ++i) {
            // A hole reads the root's position, without a branch.
            const std::uint32_t slot = slots[i] + (slots[i] >> 31);
            std::memcpy(&gathered[first + i], &positions[slot], sizeof(glm::vec2));
        }
    }

    PacketMask partly_outside = 0;
    for (; packets != 0; packets &= packets - 1) {
        const std::uint32_t packet = std::countr_zero(packets);
        const FloatLanes reach = hn::Set(d, reaches[packet]);
        std::uint32_t outside = 0;
        for (std::uint32_t lane = 0; lane < quads_per_packet; lane += hn::Lanes(d)) {
            FloatLanes x, y;
            hn::LoadInterleaved2(d, &sources[packet][lane].x, x, y);
            const FloatLanes across = hn::Max(hn::Set(d, view.low.x) - x, x - hn::Set(d, view.high.x));
            const FloatLanes down = hn::Max(hn::Set(d, view.low.y) - y, y - hn::Set(d, view.high.y));
            outside |= bits_of(d, hn::Max(across, down) > reach) << lane;
        }
        found[packet] = living[packet] & ~outside;
        partly_outside |= static_cast<PacketMask>(found[packet] != living[packet]) << packet;
    }
    return partly_outside;
}

}  // namespace
}  // namespace batchwork::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace batchwork {

HWY_EXPORT(find_near);
HWY_EXPORT(select_entries);

PacketMask find_near(std::span<const std::uint32_t> entries, PacketMask packets, const glm::vec2* positions,
                     const CullRect& view, const PacketReaches& reaches, EntryMask& found) {
    return HWY_DYNAMIC_DISPATCH(find_near)(entries, packets, positions, view, reaches, found);
}

std::span<const std::uint32_t> select_entries(std::span<const std::uint32_t> entries, const EntryMask& selected,
                                              EntryArray& room) {
    return {room.data(), HWY_DYNAMIC_DISPATCH(select_entries)(entries, selected, room.data())};
}

}  // namespace batchwork
#endif
