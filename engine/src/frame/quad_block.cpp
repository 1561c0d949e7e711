#include "frame/quad_block.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <limits>
#include <utility>

#include "base/check.hpp"
#include "base/containers/bits.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "frame/quad_block.cpp"
#include <hwy/foreach_target.h>

#include "frame/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace batchwork::HWY_NAMESPACE {
namespace {

/// Each lane holds one field of a command.
using Fields = hn::CappedTag<std::uint64_t, quads_per_packet>;

/// Stores `value` over a part of a column, and returns the bits in which it differed.
HWY_INLINE hn::Vec<Fields> overwrite(hn::Vec<Fields> value, void* column) {
    auto* fields = static_cast<std::uint64_t*>(column);
    const auto old = hn::LoadU(Fields{}, fields);
    hn::StoreU(value, Fields{}, fields);
    return old ^ value;
}

/// Splits whole packets of commands into the columns. Packets before `old_packets` keep their versions if they are
/// as before.
void store_packets(QuadBlock& block, const QuadCommand* commands, std::uint32_t first_packet, std::uint32_t end_packet,
                   std::uint32_t old_packets) {
    const Fields d;
    const Version now = current_version();
    glm::vec2* const corners = block.corners.data();
    glm::vec2* const x_axes = block.x_axes.data();
    glm::vec2* const y_axes = block.y_axes.data();
    QuadStyle* const styles = block.styles.data();
    for (std::uint32_t packet = first_packet; packet < end_packet; ++packet) {
        auto moved = hn::Zero(d);
        auto changed = hn::Zero(d);
        for (std::size_t i = packet * quads_per_packet; i < (packet + 1) * quads_per_packet; i += hn::Lanes(d)) {
            hn::Vec<Fields> corner, x_axis, y_axis, style;
            hn::LoadInterleaved4(d, reinterpret_cast<const std::uint64_t*>(commands), corner, x_axis, y_axis, style);
            commands += hn::Lanes(d);
            moved = moved | overwrite(corner, corners + i);
            changed =
                changed | overwrite(x_axis, x_axes + i) | overwrite(y_axis, y_axes + i) | overwrite(style, styles + i);
        }
        if (packet >= old_packets || !hn::AllTrue(d, changed == hn::Zero(d))) {
            block.version = block.block_versions.changed = block.packet_versions[packet].changed = now;
        } else if (!hn::AllTrue(d, moved == hn::Zero(d))) {
            block.version = block.packet_versions[packet].moved = now;
        }
    }
}

/// Widens the lanes' bounds by a value. `poison` becomes NaN if the value is not finite.
HWY_INLINE void widen(FloatLanes value, FloatLanes& least, FloatLanes& greatest, FloatLanes& poison) {
    least = hn::Min(least, value);
    greatest = hn::Max(greatest, value);
    poison = hn::MulAdd(value, hn::Zero(Floats{}), poison);
}

/// Zero, or NaN if any lane is.
HWY_INLINE float nan_if_any(FloatLanes poison) {
    return hn::AllFalse(Floats{}, hn::IsNaN(poison)) ? 0 : std::numeric_limits<float>::quiet_NaN();
}

HWY_INLINE glm::vec2 least_of(FloatLanes x, FloatLanes y) {
    return {hn::GetLane(hn::MinOfLanes(Floats{}, x)), hn::GetLane(hn::MinOfLanes(Floats{}, y))};
}

HWY_INLINE glm::vec2 greatest_of(FloatLanes x, FloatLanes y) {
    return {hn::GetLane(hn::MaxOfLanes(Floats{}, x)), hn::GetLane(hn::MaxOfLanes(Floats{}, y))};
}

/// Sets the summary's bounds to those of the corners in `packets`, or with `widens` adds those to them.
void bound_corners(QuadBlock& block, PacketMask packets, bool widens) {
    const Floats d;
    FloatLanes least_x = hn::Set(d, std::numeric_limits<float>::max()), least_y = least_x;
    FloatLanes greatest_x = hn::Neg(least_x), greatest_y = greatest_x;
    FloatLanes poison_x = hn::Zero(d), poison_y = poison_x;
    for (; packets != 0; packets &= packets - 1) {
        const glm::vec2* corners = &block.corners[std::countr_zero(packets) * quads_per_packet];
        for (std::size_t i = 0; i < quads_per_packet; i += hn::Lanes(d)) {
            FloatLanes x, y;
            hn::LoadInterleaved2(d, &corners[i].x, x, y);
            widen(x, least_x, greatest_x, poison_x);
            widen(y, least_y, greatest_y, poison_y);
        }
    }
    QuadBlock::Summary& summary = block.summary;
    glm::vec2 least = least_of(least_x, least_y);
    glm::vec2 greatest = greatest_of(greatest_x, greatest_y);
    float poison = nan_if_any(poison_x + poison_y);
    if (widens) {
        poison += summary.least_corner.x * 0;
        least = glm::min(least, summary.least_corner);
        greatest = glm::max(greatest, summary.greatest_corner);
    }
    summary.least_corner = least + poison;
    summary.greatest_corner = greatest + poison;
}

/// Works out all of the summary but the bounds of the corners.
void summarise_shapes(QuadBlock& block) {
    const Floats d;
    const Words words;
    const FloatLanes zero = hn::Zero(d);
    FloatLanes least_x = zero, least_y = zero, greatest_x = zero, greatest_y = zero, poison = zero;
    auto any_flags = hn::Zero(words), all_flags = hn::Not(any_flags), all_colors = all_flags;
    for (std::size_t i = 0; i < block.corners.size(); i += hn::Lanes(d)) {
        FloatLanes ux, uy, vx, vy;
        hn::LoadInterleaved2(d, &block.x_axes[i].x, ux, uy);
        hn::LoadInterleaved2(d, &block.y_axes[i].x, vx, vy);
        least_x = hn::Min(least_x, hn::Min(ux, zero) + hn::Min(vx, zero));
        least_y = hn::Min(least_y, hn::Min(uy, zero) + hn::Min(vy, zero));
        greatest_x = hn::Max(greatest_x, hn::Max(ux, zero) + hn::Max(vx, zero));
        greatest_y = hn::Max(greatest_y, hn::Max(uy, zero) + hn::Max(vy, zero));
        poison = hn::MulAdd((ux + uy) + (vx + vy), zero, poison);

        hn::Vec<Words> color, flags;
        hn::LoadInterleaved2(words, &block.styles[i].color, color, flags);
        any_flags = any_flags | flags;
        all_flags = all_flags & flags;
        all_colors = all_colors & color;
    }
    QuadBlock::Summary& summary = block.summary;
    summary.least_reach = least_of(least_x, least_y) + nan_if_any(poison);
    summary.greatest_reach = greatest_of(greatest_x, greatest_y) + nan_if_any(poison);
    summary.tinted = !hn::AllTrue(words, all_colors == hn::Set(words, packed_white));

    std::array<std::uint32_t, quads_per_packet> any, all;
    hn::StoreU(any_flags, words, any.data());
    hn::StoreU(all_flags, words, all.data());
    std::uint32_t in_any = 0;
    std::uint32_t in_all = UINT32_MAX;
    for (std::size_t lane = 0; lane < hn::Lanes(words); ++lane) {
        in_any |= any[lane];
        in_all &= all[lane];
    }
    summary.any_flags = in_any;
    summary.all_flags = in_all;
}

/// `QuadBlock::move` for packets that hold no padding.
void move_packets(QuadBlock& block, PacketMask packets, const glm::vec2* positions, const glm::vec2* offsets) {
    const Floats d;
    float* const corners = &block.corners[0].x;
    for (; packets != 0; packets &= packets - 1) {
        const std::size_t first = 2 * quads_per_packet * std::countr_zero(packets);
        for (std::size_t i = first; i < first + 2 * quads_per_packet; i += hn::Lanes(d)) {
            const FloatLanes position = hn::LoadU(d, &positions->x + i);
            hn::StoreU(offsets != nullptr ? position + hn::LoadU(d, &offsets->x + i) : position, d, corners + i);
        }
    }
}

}  // namespace
}  // namespace batchwork::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace batchwork {
namespace {

void store_details(QuadBlock& block, const QuadDetail* details) {
    block.details.resize(block.corners.size());
    const Version now = current_version();
    for (std::uint32_t first = 0; first < block.size; first += quads_per_packet) {
        const std::uint32_t end = std::min(first + quads_per_packet, block.size);
        Version& changed = block.packet_versions[first / quads_per_packet].changed;
        for (std::uint32_t i = first; i < end && changed != now; ++i) {
            // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): what counts is whether the bytes differ.
            const bool differs = std::memcmp(&block.details[i], &details[i], sizeof(QuadDetail)) != 0;
            if (differs && (block.styles[i].flags & quad_flags::has_detail) != 0) {
                block.version = block.block_versions.changed = changed = now;
            }
        }
        if (changed == now) {
            std::copy(details + first, details + end, block.details.begin() + first);
        }
    }
}

}  // namespace

HWY_EXPORT(store_packets);
HWY_EXPORT(bound_corners);
HWY_EXPORT(summarise_shapes);
HWY_EXPORT(move_packets);

void QuadBlock::assign(std::span<const QuadCommand> commands, const QuadDetail* new_details) {
    BATCHWORK_ASSERT(!commands.empty() && commands.size() <= quads_per_block);
    size = commands.size();
    const std::uint32_t old_packets = packet_versions.size();
    const std::uint32_t whole_packets = size / quads_per_packet;
    const std::uint32_t packets = (size + quads_per_packet - 1) / quads_per_packet;
    packet_versions.resize(packets);
    corners.resize(packets * quads_per_packet);
    x_axes.resize(corners.size());
    y_axes.resize(corners.size());
    styles.resize(corners.size());

    HWY_DYNAMIC_DISPATCH(store_packets)(*this, commands.data(), 0, whole_packets, old_packets);
    if (whole_packets != packets) {
        std::array<QuadCommand, quads_per_packet> padded;
        const auto padding = std::ranges::copy(commands.subspan(whole_packets * quads_per_packet), padded.begin()).out;
        std::fill(padding, padded.end(), commands.back());
        HWY_DYNAMIC_DISPATCH(store_packets)(*this, padded.data(), whole_packets, packets, old_packets);
    }
    HWY_DYNAMIC_DISPATCH(summarise_shapes)(*this);
    HWY_DYNAMIC_DISPATCH(bound_corners)(*this, bit_range(0, packets), false);
    packets_moved = 0;
    if ((summary.any_flags & quad_flags::has_detail) != 0) {
        store_details(*this, new_details);
    }
}

void QuadBlock::move(PacketMask packets, const glm::vec2* positions, const glm::vec2* offsets) {
    const PacketMask all = bit_range(0, packet_versions.size());
    const PacketMask full = bit_range(0, size / quads_per_packet);
    packets &= all;
    if (packets == 0) {
        return;
    }
    HWY_DYNAMIC_DISPATCH(move_packets)(*this, packets & full, positions, offsets);
    if ((packets & ~full) != 0) {
        for (std::uint32_t i = size - size % quads_per_packet; i < corners.size(); ++i) {
            const std::uint32_t source = std::min(i, size - 1);
            corners[i] = offsets != nullptr ? positions[source] + offsets[source] : positions[source];
        }
    }
    version = current_version();
    if (packets == all) {
        block_versions.moved = version;
    } else {
        for_each_bit(packets, [&](std::uint32_t packet) { packet_versions[packet].moved = version; });
    }

    // A few moves only widen the bounds. They are made exact again when that costs no more than the moves did.
    packets_moved += std::popcount(packets);
    const bool widens = packets_moved < packet_versions.size();
    HWY_DYNAMIC_DISPATCH(bound_corners)(*this, widens ? packets : all, widens);
    packets_moved = widens ? packets_moved : 0;
}

void QuadBlock::erase(std::span<const std::uint16_t> indices) {
    BATCHWORK_ASSERT(!indices.empty() && indices.size() < size);
    const std::uint32_t old_size = std::exchange(size, size - indices.size());
    const std::uint32_t packets = (size + quads_per_packet - 1) / quads_per_packet;
    const auto erase_and_pad = [&](auto& column) {
        column.resize(old_size);
        erase_indices(column, indices);
        const auto last = column.back();
        column.resize(packets * quads_per_packet, last);
    };
    erase_and_pad(corners);
    erase_and_pad(x_axes);
    erase_and_pad(y_axes);
    erase_and_pad(styles);
    if ((summary.any_flags & quad_flags::has_detail) != 0) {
        erase_and_pad(details);
    }
    erase_indices(owners, indices);

    version = block_versions.changed = current_version();
    packet_versions.resize(packets);
    for (std::uint32_t packet = indices.front() / quads_per_packet; packet < packets; ++packet) {
        packet_versions[packet].changed = version;
    }
    HWY_DYNAMIC_DISPATCH(summarise_shapes)(*this);
    HWY_DYNAMIC_DISPATCH(bound_corners)(*this, bit_range(0, packets), false);
    packets_moved = 0;
}

void QuadList::assign(std::span<const QuadCommand> commands, const QuadDetail* details) {
    size_ = commands.size();
    if (blocks_.size() < block_count()) {
        blocks_.resize(block_count());
    }
    for (std::size_t first = 0; first < size_; first += quads_per_block) {
        blocks_[first / quads_per_block].assign(
            commands.subspan(first, std::min<std::size_t>(quads_per_block, size_ - first)),
            details != nullptr ? details + first : nullptr);
    }
}

void QuadList::assign(std::span<const Quad> quads) {
    size_ = quads.size();
    if (blocks_.size() < block_count()) {
        blocks_.resize(block_count());
    }
    thread_local QuadScratch scratch;
    for (std::size_t first = 0; first < size_; first += quads_per_block) {
        scratch.clear();
        for (const Quad& quad : quads.subspan(first, std::min<std::size_t>(quads_per_block, size_ - first))) {
            scratch.add(quad);
        }
        blocks_[first / quads_per_block].assign(scratch.commands, scratch.details.data());
    }
}

}  // namespace batchwork
#endif
