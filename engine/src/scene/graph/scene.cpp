#include "batchwork/scene.hpp"

#include <hwy/base.h>

#include "base/fail.hpp"
#include "scene/content/figure_content.hpp"
#include "scene/content/figure_quads.hpp"
#include "scene/content/instances.hpp"
#include "scene/graph/scene_graph.hpp"

namespace batchwork {
namespace {

/// Sets an option that only a transform group has. A node is not made one just to hold the default.
template <class T>
void set_group_option(SceneGraph& graph, std::uint32_t slot, T TransformGroup::*option, const T& value) {
    if (value != T{} || graph.has(slot, node_flags::has_group)) {
        graph.make_group(slot).*option = value;
    }
}

/// `Scene::set_image` in general. It is apart so that the usual case needs no stack frame.
HWY_NOINLINE void replace_picture(SceneGraph& graph, Node node, Image image) {
    const std::uint32_t slot = graph.columns.slot_of(node);
    if (image) {
        graph.image_store.at(image);
    }
    graph.animator.stop(node);
    graph.show(slot, image);
}

}  // namespace

Scene::Scene(const Images& images) : impl_{std::make_unique<SceneGraph>(images)}, columns_{&impl_->columns} {}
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
    impl_->image_store.at(image);
    return impl_->add(parent, options, image);
}

Node Scene::add(Node parent, Figure figure, const NodeOptions& options) {
    check_figure(figure, images());
    const Node node = add_group(parent, options);
    impl_->show(node.index, std::move(figure));
    return node;
}

Node Scene::add(Node parent, const Instances& instances, const NodeOptions& options) {
    return impl_->add(parent, content_showing(instances, images()), options);
}

void Scene::remove(Node node) {
    impl_->remove(node);
}

void Scene::remove_children(Node node) {
    for (const Node child : children(node)) {
        remove(child);
    }
}

void Scene::reparent(Node node, Node parent) {
    impl_->reparent(node, parent);
}

void Scene::set_anchor(Node node, glm::vec2 anchor) {
    const std::uint32_t slot = columns_->slot_of(node);
    impl_->records[slot].anchor = anchor;
    impl_->picture_changed(slot);
}

void Scene::set_blend(Node node, Blend blend) {
    const std::uint32_t slot = columns_->slot_of(node);
    if (std::uint32_t& flags = impl_->flags[slot]; quad_flags::blend(flags) != blend) {
        flags = quad_flags::with_blend(flags, blend);
        impl_->picture_changed(slot);
    }
}

void Scene::set_z(Node node, float z) {
    impl_->set_z(node, z);
}

void Scene::set_layer(Node node, std::optional<int> layer) {
    impl_->set_layer(node, layer);
}

void Scene::set_visible(Node node, bool visible) {
    const std::uint32_t slot = columns_->slot_of(node);
    if (impl_->has(slot, node_flags::hidden) == visible) {
        impl_->set_flag(slot, node_flags::hidden, !visible);
        columns_->mark_restyled(slot);
    }
}

void Scene::set_material(Node node, const Material& material) {
    impl_->set_material(node, material);
}

void Scene::set_clip(Node node, std::optional<Box> clip) {
    check_clip(clip);
    set_group_option(*impl_, columns_->slot_of(node), &TransformGroup::clip, clip);
}

void Scene::set_scroll(Node node, const Scroll& scroll) {
    check_scroll(scroll);
    set_group_option(*impl_, columns_->slot_of(node), &TransformGroup::scroll, scroll);
}

void Scene::set_sort_by_y(Node node, bool sorted) {
    impl_->set_sort_by_y(node, sorted);
}

void Scene::set_static(Node node, bool is_static) {
    set_group_option(*impl_, columns_->slot_of(node), &TransformGroup::is_static, is_static);
}

void Scene::set_cache(Node node, bool cache) {
    impl_->set_cache(columns_->slot_of(node), cache);
}

void Scene::set_image(Node node, Image image) {
    SceneGraph& graph = *impl_;
    if (graph.animator.playing(node) || !graph.swap_image(graph.columns.slot_of(node), image)) [[unlikely]] {
        replace_picture(graph, node, image);
    }
}

void Scene::set_figure(Node node, Figure figure) {
    check_figure(figure, images());
    stop(node);
    impl_->show(node.index, std::move(figure));
}

void Scene::set_text(Node node, std::string_view utf8) {
    const std::uint32_t slot = columns_->slot_of(node);
    auto* content = dynamic_cast<FigureContent*>(impl_->contents[slot].get());
    if (content == nullptr || !std::holds_alternative<Text>(content->figure())) {
        fail("the node shows no text; give it one with set_figure");
    }
    if (content->set_text(utf8)) {
        impl_->picture_changed(slot);
    }
}

void Scene::play(Node node, const Animation& animation, double speed) {
    columns_->slot_of(node);
    impl_->animator.play(*impl_, node, animation, speed);
}

void Scene::set_speed(Node node, double speed) {
    columns_->slot_of(node);
    impl_->animator.set_speed(node, speed);
}

void Scene::stop(Node node) {
    columns_->slot_of(node);
    impl_->animator.stop(node);
}

bool Scene::playing(Node node) const {
    columns_->slot_of(node);
    return impl_->animator.playing(node);
}

std::span<const Node> Scene::advance(double seconds) {
    return impl_->animator.advance(*impl_, seconds);
}

glm::vec2 Scene::scale(Node node) const {
    return impl_->records[columns_->slot_of(node)].scale;
}

Color Scene::color(Node node) const {
    return unpack(impl_->records[columns_->slot_of(node)].color);
}

NodeOptions Scene::options(Node node) const {
    const SceneGraph& graph = *impl_;
    const std::uint32_t slot = columns_->slot_of(node);
    const NodeRecord& record = graph.records[slot];
    NodeOptions options{
        .position = graph.positions[slot],
        .rotation = graph.rotations[slot],
        .scale = record.scale,
        .anchor = record.anchor,
        .color = unpack(record.color),
        .blend = quad_flags::blend(graph.flags[slot]),
        .z = graph.z[slot],
        .layer = graph.has(slot, node_flags::has_layer) ? std::optional{graph.layers[slot]} : std::nullopt,
        .visible = !graph.has(slot, node_flags::hidden),
        .id = std::string{graph.id_of(slot)},
        .material = graph.material_table.at(graph.materials[slot]),
        .sort_by_y = graph.has(slot, node_flags::sorts_by_y),
        .cache = graph.is_cached(slot)};
    if (const TransformGroup* group = graph.groups[slot].get()) {
        options.clip = group->clip;
        options.scroll = group->scroll;
        options.is_static = group->is_static;
    }
    return options;
}

Image Scene::image(Node node) const {
    return impl_->image(columns_->slot_of(node));
}

std::optional<Figure> Scene::figure(Node node) const {
    return impl_->figure(columns_->slot_of(node));
}

Node Scene::parent(Node node) const {
    return impl_->node_in(impl_->parent_of(columns_->slot_of(node)));
}

std::vector<Node> Scene::children(Node node) const {
    std::vector<Node> children;
    impl_->for_each_child(columns_->slot_of(node), [&](std::uint32_t it) { children.push_back(impl_->node_in(it)); });
    return children;
}

Node Scene::find(std::string_view id) const {
    return impl_->find(id);
}

std::size_t Scene::size() const {
    return impl_->size();
}

}  // namespace batchwork
