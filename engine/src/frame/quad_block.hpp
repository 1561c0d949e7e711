#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/version.hpp"
#include "frame/quad_command.hpp"

namespace batchwork {

/// Changes are tracked, and uploaded, in groups of this many neighbouring quads.
inline constexpr std::uint32_t quads_per_packet = 16;
inline constexpr std::uint32_t packets_per_block = 32;
inline constexpr std::uint32_t quads_per_block = quads_per_packet * packets_per_block;

/// A bit for each packet of a block.
using PacketMask = std::uint32_t;

/// Up to 512 quad commands, stored as one column for each field, with a summary that lets the pipeline accept, reject
/// or skip them all at once. The columns are padded to whole packets with copies of the last quad, so vector code
/// needs no tail loop. Only the functions below may change a block, but for `owners`.
struct QuadBlock {
    /// Bounds are NaN if any value that went into them was not finite.
    struct Summary {
        glm::vec2 least_corner{};
        glm::vec2 greatest_corner{};
        glm::vec2 least_reach{};  ///< Each quad lies within its corner plus these two.
        glm::vec2 greatest_reach{};
        std::uint32_t any_flags = 0;  ///< The flags that some quad has.
        std::uint32_t all_flags = 0;  ///< The flags that every quad has.
        bool tinted = false;          ///< Some colour is not white.
    };
    struct PacketVersions {
        Version moved = 0;    ///< When its corners last changed.
        Version changed = 0;  ///< When anything else in it did.
    };

    QuadBlock() = default;
    QuadBlock(QuadBlock&&) = default;
    QuadBlock& operator=(QuadBlock&&) = default;

    /// Replaces the contents, and gives a new version only to the packets that differ. `new_details` runs parallel to
    /// `commands`, and may be null if none of them has a detail.
    void assign(std::span<const QuadCommand> commands, const QuadDetail* new_details);
    /// Sets the corner of each quad i in `packets` to positions[i] + offsets[i]. Null offsets count as zero.
    void move(PacketMask packets, const glm::vec2* positions, const glm::vec2* offsets);

    /// Removes the quads with these indices, which rise and are not all of them. `owners` follows.
    void erase(std::span<const std::uint16_t> indices);

    Quad operator[](std::uint32_t index) const {
        const bool detailed = (styles[index].flags & quad_flags::has_detail) != 0;
        return {{corners[index], x_axes[index], y_axes[index], styles[index]},
                detailed ? details[index] : QuadDetail{}};
    }

    std::uint64_t id = close_version();  ///< Unlike its address, this is never given to another block.
    Version version = 0;                 ///< The latest of its packets.
    /// When every packet last moved at once, which `packet_versions` does not record, and when any last changed.
    PacketVersions block_versions;
    std::uint32_t size = 0;
    std::uint32_t packets_moved = 0;  ///< Since the bounds of the corners were last exact.
    Summary summary;

    std::vector<glm::vec2> corners;
    std::vector<glm::vec2> x_axes;
    std::vector<glm::vec2> y_axes;
    std::vector<QuadStyle> styles;
    std::vector<QuadDetail> details;  ///< As long as the others if any quad has a detail.
    std::vector<PacketVersions> packet_versions;
    /// The slot of each quad's node, where they come from several nodes. Its owner fills it in.
    std::vector<std::uint32_t> owners;
};

/// Removes the elements with these indices, which rise, and keeps the order of the others.
template <class T>
void erase_indices(std::vector<T>& elements, std::span<const std::uint16_t> indices) {
    for (std::size_t gap = 0; gap < indices.size(); ++gap) {
        const auto end = gap + 1 < indices.size() ? elements.begin() + indices[gap + 1] : elements.end();
        std::copy(elements.begin() + indices[gap] + 1, end, elements.begin() + indices[gap] - gap);
    }
    elements.resize(elements.size() - indices.size());
}

/// A growing array of commands on their way into blocks. Reuse it, and it stops allocating.
struct QuadScratch {
    std::vector<QuadCommand> commands;
    std::vector<QuadDetail> details;

    void clear() {
        commands.clear();
        details.clear();
    }
    void add(const Quad& quad) {
        commands.push_back(quad);
        details.push_back(quad.detail);
    }
};

/// Any number of quad commands, in blocks that are all full but the last.
class QuadList {
public:
    /// As `QuadBlock::assign`.
    void assign(std::span<const QuadCommand> commands, const QuadDetail* details);
    void assign(const QuadScratch& quads) { assign(quads.commands, quads.details.data()); }
    void assign(std::span<const Quad> quads);

    /// As `QuadBlock::erase`, for a list of one block.
    void erase(std::span<const std::uint16_t> indices) {
        blocks_.front().erase(indices);
        size_ -= indices.size();
    }

    std::uint32_t size() const { return size_; }
    std::span<QuadBlock> blocks() { return {blocks_.data(), block_count()}; }
    std::span<const QuadBlock> blocks() const { return {blocks_.data(), block_count()}; }
    Quad operator[](std::uint32_t index) const { return blocks_[index / quads_per_block][index % quads_per_block]; }

private:
    std::size_t block_count() const { return (size_ + quads_per_block - 1) / quads_per_block; }

    std::vector<QuadBlock> blocks_;  ///< Blocks that fall out of use are kept for their memory.
    std::uint32_t size_ = 0;
};

}  // namespace batchwork
