#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/float4.hpp"
#include "frame/quad_block.hpp"

namespace batchwork {

/// What a node hands down to its children, relative to the transform group that they are in.
struct Inherited {
    Axes axes{};
    Float4 origin{};
    Float4 color{1, 1, 1, 1};
    int layer = 0;
    bool only_translates = true;  ///< `axes` are the identity.
    bool tints = false;           ///< `color` is not white.
    bool sorts_by_y = false;      ///< A child that moves may change its place in the order.
};

/// What walking some children of a transform group gives: their quad commands in the group's coordinates, and the
/// nodes among them that draw themselves. It does not depend on the view.
struct CommandList {
    /// Either quads, or one node.
    struct Item {
        int layer = 0;
        std::uint32_t first = 0;  ///< The quads, unless `node` is set.
        std::uint32_t end = 0;
        std::uint32_t node = no_index;  ///< An index into `nodes`.
    };
    /// A transform group, or a node with a `Content`, which may be the group that the list belongs to.
    struct EmbeddedNode {
        std::uint32_t slot;
        bool is_group;
        Inherited parent;  ///< What its parent hands down.
    };
    /// What the commands depend on besides the nodes that were walked.
    struct Context {
        int layer = 0;        ///< That of the transform group.
        bool inlines = true;  ///< Small contents may be copied in among the sprites.

        bool operator==(const Context&) const = default;
    };

    QuadList quads;
    std::vector<Item> items;  ///< Those of one layer are in drawing order.
    std::vector<EmbeddedNode> nodes;
    Context context;
    bool has_inline_contents = false;

    /// Whether the members below are filled in, so that a sprite that only moves needs no new walk.
    bool tracks_moves = false;
    /// By quad: its corner less its node's position. NaN where that is not enough to follow a move.
    std::vector<glm::vec2> offsets;
    /// By block: the slot of its first quad if all can follow moves and their slots are consecutive, or `no_index`.
    std::vector<std::uint32_t> first_slots;

    /// Whether it tracks moves, and is one item with one quad for each entry that it was written from, in order.
    bool has_quad_per_entry = false;
    /// Quads have been erased, so the dirty flags of those after them no longer name the right packets.
    bool has_shifted = false;

    /// For a list that `has_quad_per_entry`: erases the quads whose nodes are no longer among `entries`, which may have
    /// holes but no new nodes. Returns false, having done nothing, if none would be left.
    bool erase_removed(std::span<const std::uint32_t> entries);
    /// Recomputes the corners in these packets, counted through all the blocks, from the nodes' positions.
    void follow_moves(std::uint64_t packets, const glm::vec2* positions);
};

}  // namespace batchwork
