#include "support/random_scene.hpp"

#include <glm/common.hpp>

namespace test {

RandomScene::RandomScene(unsigned seed, const Options& options) : random{seed}, options_{options} {
    const int filters = random.below(3);  // All linear, all nearest, or mixed.
    for (int i = 0; i < 14; ++i) {
        const glm::ivec2 size = i == 0 ? glm::ivec2{70, 12} : glm::ivec2{1 + random.below(26), 1 + random.below(26)};
        const Tags tags{{"kind", std::to_string(random.below(3))}, {"theme", std::to_string(random.below(2))}};
        const auto filter = static_cast<Filter>(filters == 2 ? random.below(2) : filters);
        const Bitmap bitmap = i == 13 ? images.bitmap(palette.back()) : random_bitmap(random, size);
        palette.push_back(images.add(bitmap, {"image" + std::to_string(i), tags, filter}));
    }
    view.size = options.size;
    view.background = random.chance(0.5F) ? random.color() : transparent;
    view.camera.center = glm::round(random.within({-9, -9}, {9, 9})) + glm::vec2{view.size} / 2.0F;
    view.camera.zoom = options.whole_pixels ? 1 : random.between(0.7F, 1.5F);
    for (int i = 0; i < options.nodes; ++i) {
        add_node();
    }
}

NodeOptions RandomScene::random_options(bool under_root) {
    NodeOptions options;
    options.position =
        under_root ? random.within({-20, -20}, glm::vec2{view.size} + 10.0F) : random.within({-25, -25}, {25, 25});
    options.anchor = random.within({0, 0}, {1, 1});
    if (options_.whole_pixels) {
        options.position = glm::round(options.position);
        options.anchor = glm::round(options.anchor);
    } else if (random.chance(0.7F)) {
        options.rotation = random.chance(0.6F) ? random.between(-7, 7) : 0;
        options.scale = random.within({0.6F, 0.6F}, {1.6F, 1.6F});
    }
    options.scale *= glm::vec2{random.chance(0.2F) ? -1 : 1, random.chance(0.2F) ? -1 : 1};
    options.color = random.chance(0.3F) ? random.color(100 + random.below(156)) : white;
    options.blend = static_cast<Blend>(random.chance(0.6F) ? 0 : random.below(4));
    options.z = random.chance(0.3F) ? static_cast<float>(random.below(5) - 2) : 0;
    options.layer = random.chance(0.1F) ? std::optional{random.below(3) - 1} : std::nullopt;
    options.visible = !random.chance(0.03F);
    return options;
}

Node RandomScene::random_node() {
    std::erase_if(nodes_, [&](Node node) { return !scene.contains(node); });
    return nodes_.empty() ? nodes_.emplace_back(scene.add_group(scene.root())) : random.pick(nodes_);
}

void RandomScene::add_node() {
    const Node parent = random.chance(0.7F) ? scene.root() : random_node();
    const NodeOptions options = random_options(parent == scene.root());
    nodes_.push_back(random.chance(0.1F) ? scene.add_group(parent, options)
                                         : scene.add_sprite(parent, random.pick(palette), options));
}

void RandomScene::edit() {
    const Node node = random_node();
    const NodeOptions options = random_options(scene.parent(node) == scene.root());
    switch (random.below(14)) {
        case 0:
            return scene.set_position(node, options.position);
        case 1:
            return scene.set_rotation(node, options.rotation);
        case 2:
            return scene.set_scale(node, options.scale);
        case 3:
            return scene.set_anchor(node, options.anchor);
        case 4:
            return scene.set_color(node, options.color);
        case 5:
            return scene.set_blend(node, options.blend);
        case 6:
            return scene.set_z(node, options.z);
        case 7:
            return scene.set_layer(node, options.layer);
        case 8:
            return scene.set_visible(node, !scene.options(node).visible);
        case 9:
            return scene.set_image(node, random.chance(0.2F) ? Image{} : random.pick(palette));
        case 10:
            return scene.remove(node);
        case 11: {
            const Node parent = random_node();
            Node above = parent;
            while (above && above != node) {
                above = scene.parent(above);
            }
            return scene.reparent(node, above ? scene.root() : parent);
        }
        default:
            return add_node();
    }
}

}  // namespace test
