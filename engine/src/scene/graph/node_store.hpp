#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "base/containers/sparse_column.hpp"
#include "base/transform.hpp"
#include "batchwork/detail/node_columns.hpp"
#include "image/image_store.hpp"
#include "scene/content/content.hpp"
#include "scene/content/simple_shape.hpp"
#include "scene/content/sprite_geometry.hpp"

namespace batchwork {

using detail::DirtyFlag;
using detail::NodeRecord;

/// The bits of a node's flags above `quad_flags::image_and_blend`. A plain sprite has none of them.
namespace node_flags {
inline constexpr std::uint32_t hidden = 1U << 23;
inline constexpr std::uint32_t blank = 1U << 24;  ///< The node has no picture of its own.
inline constexpr std::uint32_t has_shape = 1U << 25;
inline constexpr std::uint32_t has_content = 1U << 26;
inline constexpr std::uint32_t has_material = 1U << 27;
inline constexpr std::uint32_t has_layer = 1U << 28;
inline constexpr std::uint32_t has_group = 1U << 29;   ///< It has a `TransformGroup`, which lists its children.
inline constexpr std::uint32_t sorts_by_z = 1U << 30;  ///< Some child has had a `z` other than 0.
inline constexpr std::uint32_t sorts_by_y = 1U << 31;
inline constexpr std::uint32_t all = ~quad_flags::image_and_blend;
static_assert(all == ~(hidden - 1));
}  // namespace node_flags

class TransformGroup;

/// A scene's nodes, as one column for each property. A node keeps its slot, which is its index in every column, from
/// when it is added until it is removed. Slot 0 is the root.
class NodeStore {
public:
    /// Dirty flags are handed out in sets of this many, with a flag of each kind for each number.
    static constexpr std::uint32_t flags_per_set = 64;

    /// A flattened subtree never has this many nodes. That bounds what one edit can cost, and how deep a walk recurses.
    static constexpr std::uint32_t most_flattened_nodes = 1024;

    struct Links {
        std::uint32_t parent;
        /// In a parent's `TransformGroup`, the node's index there. Otherwise its previous sibling, which for the first
        /// child is the last.
        std::uint32_t among_siblings;
    };
    /// A bit for each flag of a set.
    struct DirtyBits {
        std::uint64_t moved = 0;
        std::uint64_t restyled = 0;
        std::uint64_t changed = 0;
    };

    explicit NodeStore(const Images& shared_images);
    ~NodeStore();

    /// A slot whose sparse columns hold their defaults. The caller fills in the others. Throws at the limit of nodes.
    std::uint32_t allocate_slot();
    /// Makes the slot's handles stale, and drops what it owns.
    void free_slot(std::uint32_t slot);
    std::size_t size() const { return columns.slot_count - free_slots_.size(); }
    /// Brings `directions` up to date with `rotations`.
    void update_directions();
    /// Gives back the spare memory of the columns, if they have grown much since the last call.
    void trim();

    /// Returns the first flag of a clean set.
    std::uint32_t allocate_dirty_flags();
    void free_dirty_flags(std::uint32_t first) { free_flag_sets_.push_back(first); }
    /// Reads and clears a set.
    DirtyBits take_dirty_flags(std::uint32_t first);
    /// Has edits of the node, and of those below it in the same transform group, set this flag.
    void assign_dirty_flag(std::uint32_t slot, std::uint32_t flag);

    Node node_in(std::uint32_t slot) const { return slot == no_index ? Node{} : Node{slot, slots[slot].generation}; }
    bool has(std::uint32_t slot, std::uint32_t flag) const { return (flags[slot] & flag) != 0; }
    void set_flag(std::uint32_t slot, std::uint32_t flag, bool value) {
        flags[slot] = (flags[slot] & ~flag) | (value ? flag : 0);
    }
    std::uint32_t parent_of(std::uint32_t slot) const { return links[slot].parent; }
    Transform local_transform(std::uint32_t slot) const {
        return Transform::of(positions[slot], rotations[slot], records[slot].scale);
    }
    /// From the coordinates of a node's content to the node's own.
    Transform content_anchoring(std::uint32_t slot) const {
        return Transform::of(-records[slot].anchor * contents[slot]->summary().size);
    }
    /// The material that the node's own picture is drawn with. That of a cached group shades its whole picture instead.
    std::uint32_t picture_material(std::uint32_t slot) const;
    /// The quad of a node that shows an image or a simple shape, in its own coordinates and with its anchor applied.
    Quad own_quad(std::uint32_t slot) const;
    /// How far the node's own picture may reach from its position, before its scale is applied.
    float picture_reach(std::uint32_t slot) const;

    Images images;
    const ImageStore& image_store;
    detail::NodeColumns columns;

    std::vector<detail::NodeSlot> slots;
    std::vector<glm::vec2> positions;
    std::vector<std::uint32_t> flags;  ///< `node_flags`, with an image and a blend as in `quad_flags`.
    std::vector<NodeRecord> records;
    std::vector<float> rotations;
    /// The cosine and sine of each rotation. It is empty until some node is rotated, and ends after the last that was.
    std::vector<glm::vec2> directions;
    std::vector<Links> links;

    SparseColumn<float> z;
    SparseColumn<int> layers;
    SparseColumn<std::uint32_t> materials;
    SparseColumn<std::uint32_t> weights;  ///< How many nodes lie below it in the same transform group.
    SparseColumn<SimpleShape> shapes;
    SparseColumn<std::unique_ptr<Content>> contents;
    SparseColumn<std::unique_ptr<TransformGroup>> groups;

private:
    void point_columns();

    std::vector<std::uint32_t> free_slots_;
    std::vector<DirtyFlag> dirty_flags_;  ///< For each set, its `moved`, `restyled` and `changed` flags.
    std::vector<DirtyFlag> rotated_;
    std::vector<std::uint32_t> free_flag_sets_;
    std::uint32_t first_generation_;
    std::size_t slots_when_trimmed_ = 0;
};

/// How far an image of this diagonal may reach from the point of it that `anchor` names.
inline float reach_of_image(float diagonal, glm::vec2 anchor) {
    return diagonal * (0.5F + std::max(std::abs(anchor.x - 0.5F), std::abs(anchor.y - 0.5F)));
}

}  // namespace batchwork
