#include "batchwork/scene.hpp"

#include <cmath>

#include "core/fail.hpp"
#include "scene/scene_graph.hpp"

namespace batchwork {
namespace {

void check_z(float z) {
    if (std::isnan(z)) {
        fail("a node's z is not a number, so it has no place in the order");
    }
}

}  // namespace

void detail::HotColumns::throw_stale() {
    fail("the node handle is empty, was removed, or belongs to another scene");
}

Scene::Scene(const Images& images) : graph_{std::make_unique<SceneGraph>(images)}, hot_{&graph_->hot} {}
Scene::Scene(Scene&&) noexcept = default;
Scene& Scene::operator=(Scene&&) noexcept = default;
Scene::~Scene() = default;

const Images& Scene::images() const {
    return graph_->images;
}

Node Scene::root() const {
    return graph_->node_in(0);
}

Node Scene::add_group(Node parent, const NodeOptions& options) {
    hot_->row_of(parent);
    check_z(options.z);
    return graph_->add(parent.index, {}, options);
}

Node Scene::add_sprite(Node parent, Image image, const NodeOptions& options) {
    images().store()->at(image);
    const Node node = add_group(parent, options);
    graph_->set_image(node, image);
    return node;
}

void Scene::remove(Node node) {
    if (graph_->restructure(node).parent == no_index) {
        fail("the root cannot be removed; remove its children");
    }
    graph_->remove(node.index);
}

void Scene::reparent(Node node, Node parent) {
    hot_->row_of(parent);
    graph_->restructure(node);
    if (graph_->tree.descends_from(parent.index, node.index)) {
        fail("a node cannot be put under itself or under one of its own descendants");
    }
    graph_->tree.detach(node.index);
    graph_->tree.attach(node.index, parent.index);
}

void Scene::set_scale(Node node, glm::vec2 scale) {
    graph_->rows.scale[graph_->reshape(node)] = scale;
}

void Scene::set_anchor(Node node, glm::vec2 anchor) {
    graph_->rows.anchor[graph_->reshape(node)] = anchor;
}

void Scene::set_color(Node node, Color color) {
    graph_->rows.color[hot_->row_of(node)] = color;
}

void Scene::set_blend(Node node, Blend blend) {
    std::uint32_t& shown = graph_->rows.look[graph_->reshape(node)];
    shown = (shown & look::undrawn) | look::of(look::image(shown), blend);
}

void Scene::set_z(Node node, float z) {
    hot_->row_of(node);
    check_z(z);
    if (graph_->tree[node.index].z != z) {
        graph_->restructure(node).z = z;
    }
}

void Scene::set_layer(Node node, std::optional<int> layer) {
    graph_->restructure(node).layer = layer.value_or(TreeNode::parents_layer);
}

void Scene::set_visible(Node node, bool visible) {
    std::uint32_t& shown = graph_->rows.look[graph_->reshape(node)];
    shown = visible ? shown & ~look::hidden : shown | look::hidden;
}

void Scene::set_image(Node node, Image image) {
    if (image) {
        images().store()->at(image);
    }
    graph_->set_image(node, image);
}

NodeOptions Scene::options(Node node) const {
    const std::uint32_t row = hot_->row_of(node);
    const NodeRows& rows = graph_->rows;
    const TreeNode& place = graph_->tree[node.index];
    return {.position = rows.position[row],
            .rotation = rows.rotation[row],
            .scale = rows.scale[row],
            .anchor = rows.anchor[row],
            .color = rows.color[row],
            .blend = look::blend(rows.look[row]),
            .z = place.z,
            .layer = place.layer == TreeNode::parents_layer ? std::nullopt : std::optional{place.layer},
            .visible = (rows.look[row] & look::hidden) == 0,
            .id = std::string{graph_->id_of(node.index)}};
}

Image Scene::image(Node node) const {
    return graph_->image(node);
}

Node Scene::parent(Node node) const {
    hot_->row_of(node);
    return graph_->node_in(graph_->tree[node.index].parent);
}

std::vector<Node> Scene::children(Node node) const {
    hot_->row_of(node);
    std::vector<Node> children;
    graph_->tree.for_each_child(node.index, [&](std::uint32_t child) { children.push_back(graph_->node_in(child)); });
    return children;
}

Node Scene::find(std::string_view id) const {
    return graph_->find(id);
}

std::size_t Scene::size() const {
    return graph_->size();
}

}  // namespace batchwork
