#include "support/random_scene.hpp"
#include "base/access.hpp"

#include <algorithm>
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
    if (options.figures) {
        for (const Shader& shader :
             {Shader{"uniform float k = 1.0; vec4 shade(vec2 uv) { return texture(image, uv).bgra * k; }"},
              Shader{"uniform float k; uniform sampler2D mask; vec4 shade(vec2 uv) { return texture(image, uv) * k * "
                     "texture(mask, vec2(0.5)).a; }"}}) {
            materials_.push_back(Material{shader}.set("k", 0.5F));
            materials_.push_back(Material{shader}.set("k", 0.75F));
        }
        materials_.back().set("mask", palette[0]);
    }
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
    if (options_.groups) {
        options.clip = random.chance(0.1F) ? std::optional{Box{glm::round(random.within({-20, -20}, {5, 5})),
                                                               glm::round(random.within({5, 5}, {60, 60}))}}
                                           : std::nullopt;
        options.sort_by_y = random.chance(0.2F);
        options.is_static = random.chance(0.1F);
        options.cache = options_.whole_pixels && random.chance(0.1F);
    }
    if (options_.figures && !options.cache && random.chance(0.15F)) {
        options.material = random.pick(materials_);
    }
    return options;
}

Node RandomScene::random_node() {
    std::erase_if(nodes_, [&](Node node) { return !scene.contains(node); });
    return nodes_.empty() ? nodes_.emplace_back(scene.add_group(scene.root())) : random.pick(nodes_);
}

void RandomScene::add_node() {
    const Node parent = random.chance(options_.groups ? 0.3F : 0.7F) ? scene.root() : random_node();
    const NodeOptions options = random_options(parent == scene.root());
    if (options_.groups && random.chance(0.2F)) {
        return nodes_.push_back(add_figure(parent, options));
    }
    nodes_.push_back(random.chance(0.1F) ? scene.add_group(parent, options)
                                         : scene.add_sprite(parent, random.pick(palette), options));
}

Node RandomScene::add_figure(Node parent, const NodeOptions& options) {
    const Image image = random.pick(palette);
    const glm::vec2 whole = images.size(image);
    const auto point = [&] { return glm::round(random.within({-20, -20}, {20, 20})); };
    const glm::vec2 size = glm::abs(point()) + 1.0F;
    switch (options_.figures ? random.below(9) : 0) {
        case 0:
            return scene.add(parent, Rectangle{size}, options);
        case 1:
            return scene.add(parent, Circle{size.x}, options);
        case 2:
            return scene.add(parent, Crop{image, {glm::floor(whole / 3.0F), glm::ceil(whole / 2.0F)}}, options);
        case 3:
            return scene.add(parent, NineSlice{image, whole, glm::floor(glm::vec4{whole, whole} / 3.0F)}, options);
        case 4:
            return scene.add(parent, Repeat{image, 2.0F * size, point()}, options);
        case 5:
            return scene.add(parent,
                             Mesh{image, {{{0, 0}, {0, 0}}, {{whole.x + 0.01F, 0}, {1, 0}}, {{0, whole.y}, {0, 1}}}},
                             options);
        case 6:
            return scene.add(parent, Callback{[](const Callback::Context&) {}}, options);
        default:
            std::erase_if(bulks_, [](const Instances& old) { return Access::impl(old).use_count() == 1; });
            Instances& bulk = bulks_.emplace_back(images, image, random.below(40));
            std::ranges::generate(bulk.positions(), point);
            return scene.add(parent, bulk, options);
    }
}

void RandomScene::edit_group(Node node) {
    const NodeOptions options = random_options(false);
    switch (random.below(options_.figures ? 7 : 4)) {
        case 0:
            return scene.set_clip(node, options.clip);
        case 1:
            return scene.set_sort_by_y(node, options.sort_by_y);
        case 2:
            return scene.set_static(node, !scene.options(node).is_static);
        case 3:
            return scene.set_cache(
                node, options_.whole_pixels && !scene.options(node).cache && !scene.options(node).material);
        case 4:
            return scene.set_material(node, scene.options(node).cache ? Material{} : options.material);
        case 5:
            materials_[random.below(4)].set("k", random.between(0, 1));
            return;
        default:
            if (!bulks_.empty()) {
                Instances bulk = random.pick(bulks_);
                bulk.resize(1 + random.below(40));
                const int changed = random.below(static_cast<int>(bulk.size()));
                bulk.positions(changed, 1)[0] = options.position;
                bulk.colors(changed, 1)[0] = options.color;
                bulk.images(changed, 1)[0] = random.pick(palette);
            }
    }
}

void RandomScene::edit() {
    const Node node = random_node();
    if (options_.groups && random.chance(0.3F)) {
        return edit_group(node);
    }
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
