#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "scene/graph/children/command_list.hpp"
#include "scene/graph/children/entry_filters.hpp"
#include "scene/graph/children/sibling_sorter.hpp"
#include "scene/graph/children/spatial_grid.hpp"

namespace batchwork {

/// Up to 512 neighbouring children of a transform group, with their descendants. It is in one of two states.
///
/// A *stored* chunk keeps its commands from frame to frame. Its dirty flag 0 asks for a new walk, and flag i + 1
/// says that a sprite in packet i has moved. A *culled* chunk keeps none: each frame tests its children against the
/// view and walks only those that pass. Its flag i stands for the children in packet i, and flag 32 + i for their
/// descendants.
struct ChildChunk {
    enum class State : std::uint8_t { fresh, culled, stored };
    static constexpr std::uint32_t descendant_flags = packets_per_block;

    std::uint32_t dirty_flags = 0;  ///< The first of its set.
    State state = State::fresh;
    bool stale = true;           ///< `commands` must be written again before they are used.
    bool restructured = false;   ///< A node has come, or a descendant has gone, since the last frame.
    bool lost_children = false;  ///< Some of its own entries have been removed since the last frame.
    bool edited_last_frame = false;
    bool mostly_passed = false;  ///< At least half of its entries passed its last cull.
    /// While this counts down, the chunk is being walked anew in every frame, so tracking moves would be wasted.
    std::uint8_t busy_frames = 0;

    PacketMask unmeasured = 0;  ///< Children whose reaches, or whose packet's, may be out of date.
    PacketMask unindexed = 0;   ///< Children that the spatial grid does not hold as they are now.
    PacketMask recently_edited = 0;
    PacketMask candidate_packets = 0;  ///< Those in which `candidates` has bits.

    CommandList commands;
    PacketReaches packet_reaches{};  ///< The greatest reach of a child, with its scale applied.
    EntryMask candidates{};          ///< The children that the grid found near the view.
};

enum class CullResult : std::uint8_t { appended_survivors, worth_storing };

/// The children of a transform group, in chunks.
///
/// The first entry stands for the group's own picture. A removed child leaves a hole, `no_index`, until there are
/// enough holes to be worth closing, so that an edit disturbs only its own chunk.
class ChildList {
public:
    explicit ChildList(std::uint32_t owner) : owner_{owner}, added_{owner} {}

    /// Adds a last child, whose `z` must be set.
    void append(NodeStore& nodes, std::uint32_t slot);
    void erase(NodeStore& nodes, std::uint32_t slot);
    /// Says that a node has come or gone at or below the entry with this index, or that the group's own picture, entry
    /// 0, has changed.
    void invalidate(std::uint32_t index);
    /// Says that the drawing order may have changed.
    void invalidate_order() { order_is_known_ = false; }
    /// Gives the chunks' dirty flags back, before the list is destroyed.
    void release(NodeStore& nodes);

    /// In the order added, with holes.
    std::span<const std::uint32_t> children() const { return std::span{added_}.subspan(1); }

    /// Takes in the edits since the last frame. Only the first call for each `frame` does anything. `weight` is the
    /// number of nodes below the group. With `keeps_all`, the chunks are put in drawing order whatever that costs.
    void update(NodeStore& nodes, SiblingSorter& sorter, Version frame, std::uint32_t weight, bool keeps_all);

    /// Whether the chunks follow one another in drawing order. If not, cull them all and sort what is left.
    bool in_drawing_order() const { return added_in_order_ || presorted_; }
    /// Whether that is so without any sorting, so that only an edit can change it.
    bool added_in_order() const { return added_in_order_; }
    std::span<ChildChunk> chunks() { return {chunks_.data(), chunk_count_}; }
    std::uint32_t chunk_capacity() const { return 1U << chunk_shift_; }
    /// With holes.
    std::span<const std::uint32_t> entries_of(const ChildChunk& chunk) const;

    /// Call this once for a view, before `cull`.
    void find_candidates(const CullRect& view);
    /// Appends the chunk's children that may show within `view`, in order, and leaves the chunk in the culled state.
    /// Where storing the whole chunk would be better, it appends nothing, and the caller stores it.
    CullResult cull(NodeStore& nodes, ChildChunk& chunk, const CullRect& view, std::vector<std::uint32_t>& out);

    /// A list for children that passed the cull. It is not handed out again in this frame, and each frame gets its
    /// lists in the same order, so that what has not changed need not be uploaded.
    CommandList& next_temporary_list();

private:
    void close_holes(NodeStore& nodes);
    bool check_added_in_order(const NodeStore& nodes) const;
    void choose_order(NodeStore& nodes, SiblingSorter& sorter, bool disturbed, bool keeps_all);
    void fit_chunks(NodeStore& nodes, std::uint32_t weight);
    /// Returns whether a node that may decide the order has moved.
    bool take_edits(NodeStore& nodes);

    // In child_culling.cpp.
    void begin_culling(NodeStore& nodes, ChildChunk& chunk);
    void measure_packet(NodeStore& nodes, ChildChunk& chunk, std::uint32_t packet);
    void update_grid(NodeStore& nodes);

    std::uint32_t owner_;
    std::vector<std::uint32_t> added_;
    std::vector<std::uint32_t> sorted_;  ///< The entries in drawing order. The chunks cover these if `presorted_`.
    std::uint32_t holes_ = 0;

    bool added_in_order_ = true;
    bool order_is_known_ = true;
    bool presorted_ = false;
    bool restructured_ = false;
    float last_z_ = 0;  ///< No less than any child's while `added_in_order_`.
    std::uint32_t quiet_frames_ = 0;

    std::vector<ChildChunk> chunks_;  ///< Those past `chunk_count_` are kept for their memory.
    std::size_t chunk_count_ = 0;     ///< Set to 0, it has all chunks made anew.
    std::uint32_t chunk_shift_ = 0;
    Version frame_ = 0;

    std::vector<std::unique_ptr<CommandList>> temporary_lists_;
    std::size_t temporary_count_ = 0;
    std::size_t survivors_ = 0;  ///< Of the culls in this frame.

    SpatialGrid grid_;
    std::uint32_t frames_between_grids_ = 8;
    std::uint32_t frames_since_grid_ = 0;
};

}  // namespace batchwork
