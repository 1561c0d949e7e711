#pragma once

#include <memory>
#include <optional>

#include "scene/content/content.hpp"
#include "scene/graph/node_rows.hpp"
#include "scene/graph/tree.hpp"
#include "scene/traverse/cached_picture.hpp"

namespace batchwork {

/// What a node hands down to its children, from the space that they are drawn in.
struct Pose {
    Transform transform;
    glm::vec4 color{1};
    bool hidden = false;

    bool operator==(const Pose&) const = default;
};

/// Spare rows behind a group's subtree, where new nodes can go without moving any other.
struct Tail {
    std::uint32_t next = 0;
    std::uint32_t end = 0;
};

/// All that a plain sprite lacks. A node gets one with its first child, content or special option.
///
/// A small group is worked into the quads below it. A large one makes a space, as does one that needs its own, so
/// that moving it touches no quad.
struct Branch {
    Pose pose;            ///< Neutral if it makes a space.
    bool neutral = true;  ///< So is the pose.
    bool makes_space = false;
    std::uint32_t slot = no_index;
    std::uint32_t space = 0;  ///< That of its children.

    std::unique_ptr<Content> content;
    std::optional<Box> clip;
    Scroll scroll;
    bool sort_by_y = false;
    bool is_static = false;
    bool cache = false;
    bool far = false;  ///< From the origin of its space, so that single precision would show.
    std::vector<std::unique_ptr<CachedPicture>> pictures;  ///< One for each view.

    Tail tail;
    float top_z = 0;            ///< No less than that of any child.
    std::uint32_t appends = 0;  ///< Children added since the rows were last put in order.
    std::uint32_t weight = 0;   ///< Rows below it that are in its children's space.
    bool settled = false;       ///< It has been through a frame.

    /// Whether it is in the list of those that need each of these.
    struct Needs {
        bool pose = false;
        bool refresh = false;
        bool sorting = false;
    } needs;

    /// Such a node is drawn in the space that it makes, and its own image is then a content.
    bool declares_space() const { return slot == 0 || clip || is_static || cache || scroll.factor != glm::vec2{1}; }
};

/// A scene's data. A handle names a slot, which stays put; the slot names a row, which follows the painting order.
struct Nodes {
    std::vector<detail::NodeSlot> slots;
    Tree tree;
    NodeRows rows;
    std::vector<Branch> branches;  ///< The root's is the first.

    std::uint32_t row_of(std::uint32_t slot) const { return slots[slot].row; }
    Node node_in(std::uint32_t slot) const {
        return slot == no_index ? Node{} : Node{slot, slots[slot].generation & ~detail::NodeSlot::special};
    }
    Branch* branch_of(std::uint32_t slot) {
        return tree[slot].branch == no_index ? nullptr : &branches[tree[slot].branch];
    }
    Content* content_of(std::uint32_t slot) {
        return tree[slot].branch == no_index ? nullptr : branch_of(slot)->content.get();
    }

    Transform local_transform(std::uint32_t row) const {
        return Transform::of(rows.position[row], rows.rotation[row], rows.scale[row]);
    }
    /// The node's own, from its parent's space.
    Pose pose_of(std::uint32_t row) const {
        const Pose& parent = branches[rows.parent[row]].pose;
        return {parent.transform * local_transform(row), parent.color * fractions_of(rows.tint[row]),
                parent.hidden || (rows.look[row] & look::hidden) != 0};
    }
    /// From a content's coordinates to its node's.
    Transform anchoring(std::uint32_t row, const Content& content) const {
        return Transform::of(-rows.anchor[row] * content.shape().size);
    }
};

}  // namespace batchwork
