// Building the scene anew.
#include "support/edited_scene.hpp"

namespace test {
namespace {

/// Whether the figure is made of an image that was removed. It then draws nothing, and cannot be added again.
bool has_lost_its_image(const Figure& figure, const Images& images) {
    return std::visit(
        [&](const auto& shown) {
            if constexpr (requires { shown.image; }) {
                return shown.image && !images.contains(shown.image);
            } else {
                return false;
            }
        },
        figure);
}

void set_options(Scene& scene, Node node, const NodeOptions& options) {
    scene.set_position(node, options.position);
    scene.set_rotation(node, options.rotation);
    scene.set_scale(node, options.scale);
    scene.set_anchor(node, options.anchor);
    scene.set_color(node, options.color);
    scene.set_blend(node, options.blend);
    scene.set_z(node, options.z);
    scene.set_layer(node, options.layer);
    scene.set_visible(node, options.visible);
    scene.set_material(node, options.material);
    scene.set_clip(node, options.clip);
    scene.set_scroll(node, options.scroll);
    scene.set_sort_by_y(node, options.sort_by_y);
    scene.set_static(node, options.is_static);
    scene.set_cache(node, options.cache);
}

}  // namespace

Node EditedScene::add_copy(Scene& copy, Node parent, Node node, std::vector<TileLayer>& layers) const {
    const NodeOptions options = scene.options(node);
    if (const Image image = scene.image(node)) {
        return copy.add_sprite(parent, image, options);
    }
    if (const std::optional<Figure> figure = scene.figure(node); figure && !has_lost_its_image(*figure, images)) {
        return copy.add(parent, *figure, options);
    }
    if (const auto endless = std::ranges::find(endless_layers_, node, &EndlessLayer::node);
        endless != endless_layers_.end()) {
        TileLayer& layer = layers.emplace_back(new_layer());
        for (const auto& [cell, tile] : endless->edits) {
            layer.set(cell, tile);
        }
        return add_tiles(copy, parent, layer, options);
    }
    const auto bulk = std::ranges::find(bulks_, node, &Bulk::node);
    if (bulk == bulks_.end()) {
        return copy.add_group(parent, options);
    }
    Instances instances{images, palette_[0], bulk->rows.size()};
    std::ranges::transform(bulk->rows, instances.images().begin(), &Bulk::Row::image);
    std::ranges::transform(bulk->rows, instances.positions().begin(), &Bulk::Row::position);
    std::ranges::transform(bulk->rows, instances.rotations().begin(), &Bulk::Row::rotation);
    std::ranges::transform(bulk->rows, instances.scales().begin(), &Bulk::Row::scale);
    std::ranges::transform(bulk->rows, instances.colors().begin(), &Bulk::Row::color);
    return copy.add(parent, instances, options);
}

void EditedScene::copy_children(Scene& copy, Node parent, Node node, std::vector<TileLayer>& layers) const {
    for (const Node child : scene.children(node)) {
        copy_children(copy, add_copy(copy, parent, child, layers), child, layers);
    }
}

Scene EditedScene::rebuilt(Renderer& renderer) const {
    Scene copy{images};
    set_options(copy, copy.root(), scene.options(scene.root()));
    std::vector<TileLayer> layers;
    copy_children(copy, copy.root(), scene.root(), layers);
    for (TileLayer& layer : layers) {
        const Recording asks_for_chunks{copy, view};
        layer.settle();
    }
    Canvas canvas{images};
    draw_canvas(renderer, canvas);
    return copy;
}

}  // namespace test
