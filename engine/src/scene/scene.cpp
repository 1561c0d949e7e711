#include "batchwork/scene.hpp"

#include "core/fail.hpp"
#include "scene/figure_content.hpp"
#include "scene/figure_quads.hpp"
#include "scene/instance_rows.hpp"
#include "scene/scene_graph.hpp"

namespace batchwork {
namespace {

using Edit = SceneGraph::Edit;

void set_flag(SceneGraph& graph, Node node, bool Branch::*flag, bool value) {
    graph.hot.row_of(node);
    if (const Branch* branch = graph.branch_of(node.index); (branch != nullptr && branch->*flag) != value) {
        graph.edit_branch(node, true, [&](Branch& edited) { edited.*flag = value; });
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
    return graph_->add(parent, options);
}

Node Scene::add_sprite(Node parent, Image image, const NodeOptions& options) {
    images().store()->at(image);
    const Node node = add_group(parent, options);
    graph_->show(node, image);
    return node;
}

Node Scene::add(Node parent, Figure figure, const NodeOptions& options) {
    check_figure(figure, images());
    const Node node = add_group(parent, options);
    graph_->show(node, std::move(figure));
    return node;
}

Node Scene::add(Node parent, const Instances& instances, const NodeOptions& options) {
    return graph_->add(parent, content_showing(instances, images()), options);
}

void Scene::remove(Node node) {
    graph_->remove(node);
}

void Scene::reparent(Node node, Node parent) {
    graph_->reparent(node, parent);
}

void Scene::move(Node node, glm::vec2 position) {
    graph_->rows.position[graph_->edit(node, Edit::position)] = position;
}

void Scene::turn(Node node, float radians) {
    graph_->rows.rotation[graph_->edit(node, Edit::pose)] = radians;
}

void Scene::set_scale(Node node, glm::vec2 scale) {
    graph_->rows.scale[graph_->edit(node, Edit::pose)] = scale;
}

void Scene::set_anchor(Node node, glm::vec2 anchor) {
    graph_->rows.anchor[graph_->edit(node, Edit::style)] = anchor;
}

void Scene::set_color(Node node, Color color) {
    graph_->rows.tint[graph_->edit(node, Edit::pose)] = color;
}

void Scene::set_blend(Node node, Blend blend) {
    std::uint32_t& shown = graph_->rows.look[graph_->edit(node, Edit::style)];
    shown = (shown & ~look::key) | look::of(look::image(shown), blend);
}

void Scene::set_z(Node node, float z) {
    graph_->set_z(node, z);
}

void Scene::set_layer(Node node, std::optional<int> layer) {
    graph_->set_layer(node, layer);
}

void Scene::set_visible(Node node, bool visible) {
    if (((graph_->rows.look[hot_->row_of(node)] & look::hidden) == 0) != visible) {
        graph_->rows.look[graph_->edit(node, Edit::style)] ^= look::hidden;
    }
}

void Scene::set_material(Node node, const Material& material) {
    graph_->set_material(node, material);
}

void Scene::set_clip(Node node, std::optional<Box> clip) {
    check_clip(clip);
    graph_->edit_branch(node, false, [&](Branch& branch) { branch.clip = clip; });
}

void Scene::set_scroll(Node node, const Scroll& scroll) {
    check_scroll(scroll);
    graph_->edit_branch(node, false, [&](Branch& branch) { branch.scroll = scroll; });
}

void Scene::set_sort_by_y(Node node, bool sorted) {
    graph_->set_sort_by_y(node, sorted);
}

void Scene::set_static(Node node, bool is_static) {
    set_flag(*graph_, node, &Branch::is_static, is_static);
}

void Scene::set_cache(Node node, bool cache) {
    set_flag(*graph_, node, &Branch::cache, cache);
}

void Scene::set_image(Node node, Image image) {
    if (image) {
        images().store()->at(image);
    }
    stop(node);
    if (!image || image != graph_->image(node)) {
        graph_->show(node, image);
    }
}

void Scene::set_figure(Node node, Figure figure) {
    check_figure(figure, images());
    stop(node);
    graph_->show(node, std::move(figure));
}

void Scene::set_text(Node node, std::string_view utf8) {
    hot_->row_of(node);
    auto* content = dynamic_cast<FigureContent*>(graph_->content_of(node.index));
    if (content == nullptr || std::get_if<Text>(content->figure()) == nullptr) {
        fail("the node shows no text; give it one with set_figure");
    }
    if (content->set_text(utf8)) {
        graph_->edit(node, Edit::style);
    }
}

void Scene::play(Node node, const Animation& animation, double speed) {
    hot_->row_of(node);
    graph_->animator.play(*graph_, node, animation, speed);
}

void Scene::set_speed(Node node, double speed) {
    hot_->row_of(node);
    graph_->animator.set_speed(node, speed);
}

void Scene::stop(Node node) {
    hot_->row_of(node);
    graph_->animator.stop(node);
}

bool Scene::playing(Node node) const {
    hot_->row_of(node);
    return graph_->animator.playing(node);
}

std::span<const Node> Scene::advance(double seconds) {
    return graph_->animator.advance(*graph_, seconds);
}

void Scene::remove_children(Node node) {
    for (const Node child : children(node)) {
        remove(child);
    }
}

glm::vec2 Scene::scale(Node node) const {
    return graph_->rows.scale[hot_->row_of(node)];
}

Color Scene::color(Node node) const {
    return graph_->rows.tint[hot_->row_of(node)];
}

NodeOptions Scene::options(Node node) const {
    const std::uint32_t row = hot_->row_of(node);
    const NodeRows& rows = graph_->rows;
    const TreeNode& place = graph_->tree[node.index];
    NodeOptions options{.position = rows.position[row],
                        .rotation = rows.rotation[row],
                        .scale = rows.scale[row],
                        .anchor = rows.anchor[row],
                        .color = rows.tint[row],
                        .blend = look::blend(rows.look[row]),
                        .z = place.z,
                        .layer = place.layer == TreeNode::parents_layer ? std::nullopt : std::optional{place.layer},
                        .visible = (rows.look[row] & look::hidden) == 0,
                        .id = std::string{graph_->id_of(node.index)},
                        .material = graph_->materials.at(rows.material_of(row))};
    if (const Branch* branch = graph_->branch_of(node.index)) {
        options.clip = branch->clip;
        options.scroll = branch->scroll;
        options.sort_by_y = branch->sort_by_y;
        options.is_static = branch->is_static;
        options.cache = branch->cache;
    }
    return options;
}

Image Scene::image(Node node) const {
    return graph_->image(node);
}

std::optional<Figure> Scene::figure(Node node) const {
    return graph_->figure(node);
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
