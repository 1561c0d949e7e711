// The random edits.
#include "support/edited_scene.hpp"

namespace test {

void EditedScene::set_option(Node node, const NodeOptions& options) {
    switch (random.below(17)) {
        case 0:
            return scene.set_rotation(node, options.rotation);
        case 1:
            return scene.set_scale(node, options.scale);
        case 2:
            return scene.set_anchor(node, options.anchor);
        case 3:
            return scene.set_color(node, options.color);
        case 4:
            return scene.set_blend(node, options.blend);
        case 5:
            return scene.set_z(node, options.z);
        case 6:
            return scene.set_layer(node, options.layer);
        case 7:
            return scene.set_visible(node, !scene.options(node).visible);
        case 8:
            return scene.set_material(node, options.material);
        case 9:
            return scene.set_clip(node, options.clip);
        case 10:
            return scene.set_scroll(node, options.scroll);
        case 11:
            return scene.set_sort_by_y(node, !scene.options(node).sort_by_y);
        case 12:
            return scene.set_static(node, is_crowd(node) ? options.is_static : !scene.options(node).is_static);
        case 13:
            return scene.set_cache(node, is_crowd(node) ? options.cache : !scene.options(node).cache);
        default:
            return scene.set_position(node, options.position);
    }
}

void EditedScene::forget_instances(Node node) {
    std::erase_if(bulks_, [&](const Bulk& bulk) { return bulk.node == node; });
}

void EditedScene::edit_content(Node node) {
    const std::optional<Figure> figure = scene.figure(node);
    if (figure && std::holds_alternative<Text>(*figure) && random.chance(0.8F)) {
        return scene.set_text(node, any_words());
    }
    if (scene.playing(node) && random.chance(0.8F)) {
        return random.chance(0.3F) ? scene.stop(node) : scene.set_speed(node, random.below(5) - 2);
    }
    forget_instances(node);
    switch (random.below(3)) {
        case 0:
            return scene.set_image(node, random.chance(0.2F) ? Image{} : random.pick(palette_));
        case 1:
            return scene.set_figure(node, any_figure());
        default:
            const std::vector frames{random.pick(palette_), random.pick(palette_), random.pick(palette_)};
            return scene.play(node, Animation::of(frames, 20, random.chance(0.5F)));
    }
}

void EditedScene::edit_tree(Node node) {
    const Node parent = any_parent();
    switch (random.below(8)) {
        case 0:
        case 1:
            scene.remove(node);
            break;
        case 2:
            scene.remove_children(node);
            break;
        case 3:
        case 4:
            scene.reparent(node, is_within(parent, node) ? scene.root() : parent);
            if (random.chance(0.7F)) {
                scene.set_position(node, place_under(scene.parent(node)));
            }
            return;
        default:
            add_node(parent, any_options(parent));
            return;
    }
    std::erase_if(nodes_, [&](Node known) { return !scene.contains(known); });
    std::erase_if(bulks_, [&](const Bulk& bulk) { return !scene.contains(bulk.node); });
}

void EditedScene::edit_crowd(Node crowd) {
    const Node other = random.pick(crowds_);
    const bool holds_a_crowd =
        std::ranges::any_of(crowds_, [&](Node inner) { return inner != crowd && is_within(inner, crowd); });
    if (random.chance(0.1F) && !is_within(other, crowd)) {
        scene.reparent(crowd, other);
    } else if (random.chance(0.04F) && !holds_a_crowd) {
        const int children = static_cast<int>(scene.children(crowd).size());
        scene.remove_children(crowd);
        std::erase_if(nodes_, [&](Node known) { return !scene.contains(known); });
        std::erase_if(bulks_, [&](const Bulk& bulk) { return !scene.contains(bulk.node); });
        populate(crowd, children);
    } else {
        set_option(crowd, crowd_options());
    }
}

void EditedScene::edit_instances(Bulk& bulk) {
    const bool is_new = bulk.rows.empty();
    if (is_new || random.chance(0.2F)) {
        bulk.rows.resize(1 + random.below(random.chance(0.2F) ? 70 : 8), {bulk.first_image});
        bulk.instances.resize(bulk.rows.size());
    }
    const int size = static_cast<int>(bulk.rows.size());
    const int first = is_new ? 0 : random.below(size);
    const int count = is_new ? size : 1 + random.below(size - first);
    const int column = is_new ? 0 : random.below(5);
    const auto write = [&](const auto& span, auto Bulk::Row::*member, const auto& next) {
        for (int i = 0; i < count; ++i) {
            span[i] = bulk.rows[first + i].*member = next();
        }
    };
    Instances& shown = bulk.instances;
    switch (column) {
        case 0:
            return write(shown.positions(first, count), &Bulk::Row::position, [&] {
                return point({-30, -30}, {30, 30});
            });
        case 1:
            return write(shown.rotations(first, count), &Bulk::Row::rotation,
                         [&] { return exact() ? 0 : random.between(-3, 3); });
        case 2:
            return write(shown.scales(first, count), &Bulk::Row::scale, [&] { return point({0.6F, 0.6F}, {2, 2}); });
        case 3:
            return write(shown.colors(first, count), &Bulk::Row::color, [&] { return random.color(200); });
        default:
            return write(shown.images(first, count), &Bulk::Row::image,
                         [&] { return random.chance(0.1F) ? Image{} : random.pick(palette_); });
    }
}

void EditedScene::edit_images() {
    Image& image = palette_[random.below(static_cast<int>(palette_.size()))];
    target_is_outdated_ = true;
    if (image == target_) {
        return images.replace(image, any_bitmap());
    }
    switch (random.below(14)) {
        case 0:
            // A large scene keeps its sprites only if images go seldom.
            if (random.chance(std::min(1.0F, 1000.0F / static_cast<float>(scene.size())))) {
                images.remove(image);
            }
            image = add_image();
            return;
        case 1:
        case 2:
            return images.replace(image, any_bitmap());
        case 3:
        case 4:
            return images.replace(image, random_bitmap(random, images.size(image)));
        case 5:
            return images.set_options(image, {.filter = static_cast<Filter>(random.below(2))});
        case 7:
        case 8: {
            const glm::ivec2 room = images.size(image) - 2;
            const glm::ivec2 at{random.below(room.x), random.below(room.y)};
            return images.update(image, at, {{3, 3}, random.color(random.below(3) * 127)});
        }
        case 6:
            materials_.back().set("mask", random.chance(0.2F) ? target_ : image);
            return;
        default:
            Material material = random.pick(materials_);
            material.set("k", random.between(0.4F, 1));
    }
}

void EditedScene::edit_view() {
    if (random.chance(0.7F)) {
        move_camera();
    } else if (exact() && random.chance(0.3F)) {
        view.snap_to_pixels = !view.snap_to_pixels;
    } else if (random.chance(0.3F)) {
        view.layers = random.chance(0.3F) ? glm::ivec2{0, 1} : View{}.layers;
    } else if (!view.insets.empty()) {
        view.insets.erase(view.insets.begin());
        add_inset();
    }
}

void EditedScene::move_camera() {
    Camera& camera = view.camera;
    const glm::vec2 margin = view.size / 4;
    const int kind = random.below(12);
    if (kind == 0) {
        camera.center = point(margin, world_ - margin);
    } else if (kind == 1) {
        camera.zoom = exact() ? (random.chance(0.3F) ? 2.0F : 1.0F) : random.between(0.5F, 2);
    } else if (kind == 2 && !exact()) {
        camera.rotation = random.chance(0.5F) ? random.between(-3, 3) : 0;
    } else {
        camera.center = glm::clamp(glm::vec2{view.center()} + point({-9, -9}, {9, 9}), margin, world_ - margin);
    }
}

void EditedScene::nudge(Node node) {
    scene.set_position(node, scene.position(node) + point({-4, -4}, {4, 4}));
}

void EditedScene::edit() {
    const int kind = random.below(100);
    if (kind < 4) {
        edit_images();
    } else if (kind < 10) {
        edit_view();
    } else if (kind < 17) {
        edit_crowd(random.pick(crowds_));
    } else if (kind < 25 && !bulks_.empty()) {
        std::vector<Node> showing(bulks_.size());
        std::ranges::transform(bulks_, showing.begin(), &Bulk::node);
        edit_instances(*std::ranges::find(bulks_, pick_in_view(showing), &Bulk::node));
    } else if (kind < 37) {
        edit_content(any_node());
    } else if (kind < 57) {
        edit_tree(any_node());
    } else if (kind < 61) {
        edit_canvas();
    } else if (kind < 66 && !endless_layers_.empty()) {
        edit_tiles();
    } else if (kind < 70) {
        nudge(any_node());
    } else {
        const Node node = any_node();
        set_option(node, any_options(scene.parent(node)));
    }
}

void EditedScene::advance() {
    scene.advance(1.0 / 30);
    if (view.layers != View{}.layers && random.chance(0.3F)) {
        view.layers = View{}.layers;
    }
    for (const Node crowd : crowds_) {
        if (!scene.options(crowd).visible && random.chance(0.5F)) {
            scene.set_visible(crowd, true);
        }
    }
}

}  // namespace test
