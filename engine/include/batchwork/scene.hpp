#pragma once

#include <cstdint>
#include <glm/trigonometric.hpp>
#include <glm/vec2.hpp>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "batchwork/color.hpp"
#include "batchwork/images.hpp"

namespace batchwork {

/// A handle to a node. The default one stands for no node.
struct Node {
    std::uint32_t index = UINT32_MAX;
    std::uint32_t generation = 0;

    explicit operator bool() const { return index != UINT32_MAX; }
    bool operator==(const Node&) const = default;
};

/// Units are pixels, x right, y down. A node is scaled, then turned, then moved; its children inherit all three.
struct NodeOptions {
    glm::vec2 position{0, 0};
    float rotation = 0;  ///< Radians, clockwise.
    glm::vec2 scale{1, 1};
    glm::vec2 anchor{0, 0};       ///< The point of the untrimmed image that sits at `position`, as a fraction.
    Color color{};                ///< Multiplies the picture and the children.
    Blend blend = Blend::normal;  ///< Not inherited.
    float z = 0;                  ///< Order among siblings, stable. Below 0 draws before the parent.
    std::optional<int> layer{};   ///< Order across the scene, stable, ahead of `z`. Unset, it is the parent's.
    bool visible = true;          ///< False hides the children too.
    std::string id{};             ///< A name to find it by.
};

namespace detail {

inline constexpr std::uint32_t block_rows = 256;

struct NodeSlot {
    std::uint32_t generation;
    std::uint32_t row;
};

/// Not a character type, so that the compiler knows that storing one leaves the pointers below alone.
enum class Mark : std::uint8_t { clean, dirty };

/// What the per-frame setters touch, so that they compile into the caller's loop.
struct HotColumns {
    const NodeSlot* slots = nullptr;
    std::size_t slot_count = 0;
    glm::vec2* positions = nullptr;
    float* rotations = nullptr;
    Mark* moved = nullptr;     ///< By block.
    Mark* reshaped = nullptr;  ///< By block.

    bool contains(Node node) const {
        return node.index < slot_count && slots[node.index].generation == node.generation;
    }
    std::uint32_t row_of(Node node) const {
        if (!contains(node)) [[unlikely]] {
            throw_stale();
        }
        return slots[node.index].row;
    }
    [[noreturn]] static void throw_stale();
};

}  // namespace detail

class SceneGraph;

/// A tree of groups and sprites. Every call that takes a removed node, or one of another scene, throws `Error`.
class Scene {
public:
    explicit Scene(const Images& images);
    Scene(Scene&&) noexcept;
    Scene& operator=(Scene&&) noexcept;
    ~Scene();

    const Images& images() const;
    Node root() const;

    /// The new node is its parent's last child.
    Node add_group(Node parent, const NodeOptions& options = {});
    Node add_sprite(Node parent, Image image, const NodeOptions& options = {});
    /// Removes the node and all below it.
    void remove(Node node);
    /// Makes the node the last child of `parent`. It keeps its local transform.
    void reparent(Node node, Node parent);

    void set_position(Node node, glm::vec2 position) {
        const std::uint32_t row = hot_->row_of(node);
        hot_->positions[row] = position;
        hot_->moved[row / detail::block_rows] = detail::Mark::dirty;
    }
    void set_rotation(Node node, float radians) {
        const std::uint32_t row = hot_->row_of(node);
        hot_->rotations[row] = radians;
        hot_->reshaped[row / detail::block_rows] = detail::Mark::dirty;
    }
    void set_scale(Node node, glm::vec2 scale);
    void set_anchor(Node node, glm::vec2 anchor);
    void set_color(Node node, Color color);
    void set_blend(Node node, Blend blend);
    void set_z(Node node, float z);
    void set_layer(Node node, std::optional<int> layer);
    void set_visible(Node node, bool visible);
    /// With no image, the node becomes a group.
    void set_image(Node node, Image image);

    bool contains(Node node) const { return hot_->contains(node); }
    /// The node's present values.
    NodeOptions options(Node node) const;
    glm::vec2 position(Node node) const { return hot_->positions[hot_->row_of(node)]; }
    Image image(Node node) const;
    Node parent(Node node) const;
    /// In the order in which they were added.
    std::vector<Node> children(Node node) const;
    /// The oldest node with that id, or no node.
    Node find(std::string_view id) const;
    /// How many nodes there are, the root included.
    std::size_t size() const;

    /// For the library's own use.
    SceneGraph& graph() const { return *graph_; }

private:
    std::unique_ptr<SceneGraph> graph_;
    const detail::HotColumns* hot_;
};

}  // namespace batchwork
