#pragma once

#include <bit>
#include <cstdint>
#include <glm/vec2.hpp>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "batchwork/animation.hpp"
#include "batchwork/api.hpp"
#include "batchwork/box.hpp"
#include "batchwork/color.hpp"
#include "batchwork/detail/node_columns.hpp"
#include "batchwork/figures.hpp"
#include "batchwork/images.hpp"
#include "batchwork/instances.hpp"
#include "batchwork/material.hpp"
#include "batchwork/node.hpp"
#include "batchwork/view.hpp"

namespace batchwork {

/// How a group follows the camera.
struct Scroll {
    glm::vec2 factor{1, 1};  ///< Below 1 it lags behind. 0 pins it to the viewport, whatever the zoom and rotation.
    /// The camera's centre at which the group lies where it would without a factor. Unset, it is the default centre.
    /// Set, a factor of 0 still zooms.
    std::optional<glm::vec2> origin{};

    bool operator==(const Scroll&) const = default;
};

/// Units are pixels, x right, y down. A node is scaled, then rotated, then moved; its children inherit all three.
struct NodeOptions {
    glm::vec2 position{0, 0};
    float rotation = 0;  ///< Radians, clockwise.
    glm::vec2 scale{1, 1};
    glm::vec2 anchor{0, 0};       ///< The point of the untrimmed picture that sits at `position`, as a fraction.
    Color color{};                ///< Multiplies the picture and the children.
    Blend blend = Blend::normal;  ///< Not inherited.
    float z = 0;                  ///< Order among siblings, stable. Below 0 draws before the parent.
    std::optional<int> layer{};   ///< Order across the scene, stable, ahead of `z`. Unset, it is the parent's.
    bool visible = true;          ///< False hides the children too.
    std::string id{};             ///< A name to find it by.
    Material material{};          ///< Not inherited. With `cache`, it shades the picture of the whole subtree.
    std::optional<Box> clip{};    ///< In the node's own coordinates. It cuts the node and all below it.
    Scroll scroll{};              ///< Factors multiply down the tree.
    bool sort_by_y = false;       ///< Children of equal `z` are drawn from the top down.
    bool is_static = false;       ///< Keeps the subtree's quads on the GPU. Edits are still allowed.
    bool cache = false;           ///< Keeps the subtree's picture in a texture, where that pays and looks the same.
};

enum class Picking : std::uint8_t {
    bounds,  ///< Anywhere on an untrimmed image.
    alpha,   ///< Only where the image is not clear.
};

class SceneGraph;

/// A tree of nodes. Every call that takes a removed node, or one of another scene, throws `Error`.
class BATCHWORK_API Scene {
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
    Node add(Node parent, Figure figure, const NodeOptions& options = {});
    Node add(Node parent, const Instances& instances, const NodeOptions& options = {});
    /// Removes the node and all below it.
    void remove(Node node);
    /// Removes all below the node.
    void remove_children(Node node);
    /// Makes the node the last child of `parent`. It keeps its local transform.
    void reparent(Node node, Node parent);

    void set_position(Node node, glm::vec2 position) {
        const std::uint32_t slot = columns_->slot_of(node);
        columns_->positions[slot] = position;
        columns_->mark_moved(slot);
    }
    void set_rotation(Node node, float radians) {
        const std::uint32_t slot = columns_->slot_of(node);
        columns_->rotations[slot] = radians;
        columns_->rotated[slot / detail::slots_per_rotation_flag] = detail::DirtyFlag::dirty;
        columns_->mark_restyled(slot);
    }
    void set_scale(Node node, glm::vec2 scale) {
        const std::uint32_t slot = columns_->slot_of(node);
        columns_->records[slot].scale = scale;
        columns_->mark_changed(slot);
    }
    void set_color(Node node, Color color) {
        const std::uint32_t slot = columns_->slot_of(node);
        columns_->records[slot].color = std::bit_cast<std::uint32_t>(color);
        columns_->mark_restyled(slot);
    }
    void set_anchor(Node node, glm::vec2 anchor);
    void set_blend(Node node, Blend blend);
    void set_z(Node node, float z);
    void set_layer(Node node, std::optional<int> layer);
    void set_visible(Node node, bool visible);
    void set_material(Node node, const Material& material);
    void set_clip(Node node, std::optional<Box> clip);
    void set_scroll(Node node, const Scroll& scroll);
    void set_sort_by_y(Node node, bool sorted);
    void set_static(Node node, bool is_static);
    void set_cache(Node node, bool cache);
    /// These two replace whatever the node showed. With no image, it becomes a group.
    void set_image(Node node, Image image);
    void set_figure(Node node, Figure figure);
    /// For a node that shows a `Text`.
    void set_text(Node node, std::string_view utf8);

    /// Shows the animation's frames on the node, from the first, as `advance` is called.
    void play(Node node, const Animation& animation, double speed = 1);
    /// 0 pauses, and below 0 plays backwards. Does nothing unless the node is playing.
    void set_speed(Node node, double speed);
    /// The present frame stays.
    void stop(Node node);
    bool playing(Node node) const;
    /// Moves animations on, those of tiles too. Returns the nodes whose animation ended, until the next call.
    std::span<const Node> advance(double seconds);

    bool contains(Node node) const { return columns_->contains(node); }
    /// The node's present values.
    NodeOptions options(Node node) const;
    glm::vec2 position(Node node) const { return columns_->positions[columns_->slot_of(node)]; }
    float rotation(Node node) const { return columns_->rotations[columns_->slot_of(node)]; }
    glm::vec2 scale(Node node) const;
    Color color(Node node) const;
    Image image(Node node) const;
    std::optional<Figure> figure(Node node) const;
    Node parent(Node node) const;
    /// In the order in which they were added.
    std::vector<Node> children(Node node) const;
    /// The oldest node with that id, or no node.
    Node find(std::string_view id) const;
    /// How many nodes there are, the root included.
    std::size_t size() const;

    /// Between a node's own coordinates and the world's. Scroll factors, which belong to a view, are left out.
    glm::dvec2 to_world(Node node, glm::dvec2 local = {0, 0}) const;
    glm::dvec2 to_local(Node node, glm::dvec2 world) const;
    /// In the world, around the untrimmed pictures of the node and of the visible nodes below it, clips aside.
    /// Without any, it is empty, at the node's position.
    Box bounds(Node node) const;
    /// The topmost node that shows at a pixel of the framebuffer, or no node.
    Node pick(const View& view, glm::dvec2 pixel, Picking picking = Picking::bounds) const;

private:
    friend struct Access;

    std::unique_ptr<SceneGraph> impl_;
    const detail::NodeColumns* columns_;
};

}  // namespace batchwork
