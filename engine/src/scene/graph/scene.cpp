#include "batchwork/scene.hpp"

#include "base/access.hpp"
#include "base/fail.hpp"
#include "scene/content/figure_content.hpp"
#include "scene/content/figure_quads.hpp"
#include "scene/content/instance_rows.hpp"
#include "scene/graph/scene_graph.hpp"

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

Scene::Scene(const Images& images) : impl_{std::make_unique<SceneGraph>(images)}, hot_{&impl_->hot} {}
Scene::Scene(Scene&&) noexcept = default;
Scene& Scene::operator=(Scene&&) noexcept = default;
Scene::~Scene() = default;

const Images& Scene::images() const {
    return impl_->images;
}

Node Scene::root() const {
    return impl_->node_in(0);
}

Node Scene::add_group(Node parent, const NodeOptions& options) {
    return impl_->add(parent, options);
}

Node Scene::add_sprite(Node parent, Image image, const NodeOptions& options) {
    Access::impl(images())->at(image);
    const Node node = add_group(parent, options);
    impl_->show(node, image);
    return node;
}

Node Scene::add(Node parent, Figure figure, const NodeOptions& options) {
    check_figure(figure, images());
    const Node node = add_group(parent, options);
    impl_->show(node, std::move(figure));
    return node;
}

Node Scene::add(Node parent, const Instances& instances, const NodeOptions& options) {
    return impl_->add(parent, content_showing(instances, images()), options);
}

void Scene::remove(Node node) {
    impl_->remove(node);
}

void Scene::reparent(Node node, Node parent) {
    impl_->reparent(node, parent);
}

void Scene::move(Node node, glm::vec2 position) {
    impl_->rows.position[impl_->edit(node, Edit::position)] = position;
}

void Scene::turn(Node node, float radians) {
    impl_->rows.rotation[impl_->edit(node, Edit::pose)] = radians;
}

void Scene::set_scale(Node node, glm::vec2 scale) {
    impl_->rows.scale[impl_->edit(node, Edit::pose)] = scale;
}

void Scene::set_anchor(Node node, glm::vec2 anchor) {
    impl_->rows.anchor[impl_->edit(node, Edit::style)] = anchor;
}

void Scene::set_color(Node node, Color color) {
    impl_->rows.tint[impl_->edit(node, Edit::pose)] = color;
}

void Scene::set_blend(Node node, Blend blend) {
    std::uint32_t& shown = impl_->rows.look[impl_->edit(node, Edit::style)];
    shown = (shown & ~look::key) | look::of(look::image(shown), blend);
}

void Scene::set_z(Node node, float z) {
    impl_->set_z(node, z);
}

void Scene::set_layer(Node node, std::optional<int> layer) {
    impl_->set_layer(node, layer);
}

void Scene::set_visible(Node node, bool visible) {
    if (((impl_->rows.look[hot_->row_of(node)] & look::hidden) == 0) != visible) {
        impl_->rows.look[impl_->edit(node, Edit::style)] ^= look::hidden;
    }
}

void Scene::set_material(Node node, const Material& material) {
    impl_->set_material(node, material);
}

void Scene::set_clip(Node node, std::optional<Box> clip) {
    check_clip(clip);
    impl_->edit_branch(node, false, [&](Branch& branch) { branch.clip = clip; });
}

void Scene::set_scroll(Node node, const Scroll& scroll) {
    check_scroll(scroll);
    impl_->edit_branch(node, false, [&](Branch& branch) { branch.scroll = scroll; });
}

void Scene::set_sort_by_y(Node node, bool sorted) {
    impl_->set_sort_by_y(node, sorted);
}

void Scene::set_static(Node node, bool is_static) {
    set_flag(*impl_, node, &Branch::is_static, is_static);
}

void Scene::set_cache(Node node, bool cache) {
    set_flag(*impl_, node, &Branch::cache, cache);
}

void Scene::set_image(Node node, Image image) {
    if (image) {
        Access::impl(images())->at(image);
    }
    stop(node);
    if (!image || image != impl_->image(node)) {
        impl_->show(node, image);
    }
}

void Scene::set_figure(Node node, Figure figure) {
    check_figure(figure, images());
    stop(node);
    impl_->show(node, std::move(figure));
}

void Scene::set_text(Node node, std::string_view utf8) {
    hot_->row_of(node);
    auto* content = dynamic_cast<FigureContent*>(impl_->content_of(node.index));
    if (content == nullptr || std::get_if<Text>(content->figure()) == nullptr) {
        fail("the node shows no text; give it one with set_figure");
    }
    if (content->set_text(utf8)) {
        impl_->edit(node, Edit::style);
    }
}

void Scene::play(Node node, const Animation& animation, double speed) {
    hot_->row_of(node);
    impl_->animator.play(*impl_, node, animation, speed);
}

void Scene::set_speed(Node node, double speed) {
    hot_->row_of(node);
    impl_->animator.set_speed(node, speed);
}

void Scene::stop(Node node) {
    hot_->row_of(node);
    impl_->animator.stop(node);
}

bool Scene::playing(Node node) const {
    hot_->row_of(node);
    return impl_->animator.playing(node);
}

std::span<const Node> Scene::advance(double seconds) {
    return impl_->animator.advance(*impl_, seconds);
}

void Scene::remove_children(Node node) {
    for (const Node child : children(node)) {
        remove(child);
    }
}

glm::vec2 Scene::scale(Node node) const {
    return impl_->rows.scale[hot_->row_of(node)];
}

Color Scene::color(Node node) const {
    return impl_->rows.tint[hot_->row_of(node)];
}

NodeOptions Scene::options(Node node) const {
    const std::uint32_t row = hot_->row_of(node);
    const NodeRows& rows = impl_->rows;
    const TreeNode& place = impl_->tree[node.index];
    NodeOptions options{.position = rows.position[row],
                        .rotation = rows.rotation[row],
                        .scale = rows.scale[row],
                        .anchor = rows.anchor[row],
                        .color = rows.tint[row],
                        .blend = look::blend(rows.look[row]),
                        .z = place.z,
                        .layer = place.layer == TreeNode::parents_layer ? std::nullopt : std::optional{place.layer},
                        .visible = (rows.look[row] & look::hidden) == 0,
                        .id = std::string{impl_->id_of(node.index)},
                        .material = impl_->materials.at(rows.material_of(row))};
    if (const Branch* branch = impl_->branch_of(node.index)) {
        options.clip = branch->clip;
        options.scroll = branch->scroll;
        options.sort_by_y = branch->sort_by_y;
        options.is_static = branch->is_static;
        options.cache = branch->cache;
    }
    return options;
}

Image Scene::image(Node node) const {
    return impl_->image(node);
}

std::optional<Figure> Scene::figure(Node node) const {
    return impl_->figure(node);
}

Node Scene::parent(Node node) const {
    hot_->row_of(node);
    return impl_->node_in(impl_->tree[node.index].parent);
}

std::vector<Node> Scene::children(Node node) const {
    hot_->row_of(node);
    std::vector<Node> children;
    impl_->tree.for_each_child(node.index, [&](std::uint32_t child) { children.push_back(impl_->node_in(child)); });
    return children;
}

Node Scene::find(std::string_view id) const {
    return impl_->find(id);
}

std::size_t Scene::size() const {
    return impl_->size();
}

}  // namespace batchwork
