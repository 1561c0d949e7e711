// Not part of the API. It is in a header so that a scene's per-frame setters compile into the caller's loop.
#pragma once

#include <cstddef>
#include <cstdint>

#include <glm/vec2.hpp>

#include "batchwork/api.hpp"
#include "batchwork/node.hpp"

namespace batchwork::detail {

struct NodeSlot {
    std::uint32_t generation;
    std::uint32_t dirty_flag;  ///< Which flag an edit of the node sets. Traversal assigns it.
};

/// What traversal reads of every node that it draws, besides its flags, position and rotation.
struct NodeRecord {
    glm::vec2 scale;
    glm::vec2 anchor;
    std::uint32_t color;
    /// No less than how far the node's picture may lie from its position, before its scale is applied. For a child of
    /// a transform group that has measured it, it takes in the descendants too. It is infinite where there is no bound.
    float reach;
    std::uint32_t first_child;
    std::uint32_t next_sibling;
};
static_assert(sizeof(NodeRecord) == 32, "two records share a cache line");

/// It is not a character type, so the compiler knows that storing one leaves the pointers below alone.
enum class DirtyFlag : std::uint8_t { clean, dirty };

/// Rotations are converted to sines and cosines for this many slots at a time.
inline constexpr std::uint32_t slots_per_rotation_flag = 16;

/// A view of a scene's columns, by slot.
struct BATCHWORK_API NodeColumns {
    const NodeSlot* slots = nullptr;
    std::size_t slot_count = 0;
    glm::vec2* positions = nullptr;
    float* rotations = nullptr;
    NodeRecord* records = nullptr;
    DirtyFlag* moved = nullptr;     ///< By `NodeSlot::dirty_flag`. Only a position has changed.
    DirtyFlag* restyled = nullptr;  ///< Likewise, for a change that keeps the node within its `NodeRecord::reach`.
    DirtyFlag* changed = nullptr;   ///< Likewise, for anything else.
    DirtyFlag* rotated = nullptr;

    bool contains(Node node) const {
        return node.index < slot_count && slots[node.index].generation == node.generation;
    }
    /// Throws `Error` for a handle that is not of a living node of this scene.
    std::uint32_t slot_of(Node node) const {
        if (!contains(node)) [[unlikely]] {
            throw_stale();
        }
        return node.index;
    }
    void mark_moved(std::uint32_t slot) const { moved[slots[slot].dirty_flag] = DirtyFlag::dirty; }
    void mark_restyled(std::uint32_t slot) const { restyled[slots[slot].dirty_flag] = DirtyFlag::dirty; }
    void mark_changed(std::uint32_t slot) const { changed[slots[slot].dirty_flag] = DirtyFlag::dirty; }

    [[noreturn]] static void throw_stale();
};

}  // namespace batchwork::detail
