#include "support/edited_scene.hpp"

#include "support/workspace.hpp"

namespace test {
namespace {

/// No image is smaller, so crops and borders still fit one that was replaced.
constexpr int least_image_side = 6;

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

EditedScene::EditedScene(unsigned seed, Motion motion, int screens)
    : random{seed},
      motion_{motion},
      world_{view.size * screens},
      font_{load_font(images, source_dir / "assets/fonts/pixel.fnt")} {
    for (int i = 0; i < 16; ++i) {
        palette_.push_back(add_image());
    }
    palette_.push_back(target_);
    for (int i = 0; i < 4; ++i) {
        tiles_.add(i < 2 ? palette_[i] : images.add({{16, 16}, random.color()}));
    }
    for (const Shader& shader :
         {Shader{"uniform float k; vec4 shade(vec2 uv) { return texture(image, uv) * k * min(gl_FragCoord.x / 64.0, "
                 "1.0); }"},
          Shader{"uniform float k = 1.0; vec4 shade(vec2 uv) { return texture(image, uv).bgra * k; }"},
          Shader{"uniform float k; uniform sampler2D mask; vec4 shade(vec2 uv) { return texture(image, uv) * k * "
                 "texture(mask, vec2(0.45)).a; }"}}) {
        materials_.push_back(Material{shader}.set("k", 0.5F));
        materials_.push_back(Material{shader}.set("k", 0.75F));
    }
    materials_.back().set("mask", palette_[0]);
    view.background = random.color();
    view.camera.center = world_ / 2.0F;
}

bool EditedScene::is_crowd(Node node) const {
    return std::ranges::find(crowds_, node) != crowds_.end();
}

bool EditedScene::is_within(Node node, Node ancestor) const {
    while (node && node != ancestor) {
        node = scene.parent(node);
    }
    return node == ancestor;
}

glm::vec2 EditedScene::point(glm::vec2 low, glm::vec2 high) {
    const glm::vec2 at = random.within(low, high);
    return motion_ == Motion::whole_pixels ? glm::round(at) : exact() ? glm::round(at * 8.0F) / 8.0F : at;
}

/// Near an ordinary parent. Under a crowd it is in view or anywhere in the world.
glm::vec2 EditedScene::place_under(Node parent) {
    if (!is_crowd(parent)) {
        return point({-16, -16}, {16, 16});
    }
    const glm::vec2 center = view.center();
    const glm::vec2 half = view.size / 2;
    return random.chance(0.6F) ? point(center - half, center + half) : point({0, 0}, world_);
}

Bitmap EditedScene::any_bitmap() {
    const glm::ivec2 size{least_image_side + random.below(9), least_image_side + random.below(9)};
    if (random.chance(0.1F)) {
        Bitmap light{size, random.color(random.below(100))};
        light.premultiplied = true;
        return light;
    }
    return random.chance(0.3F) ? Bitmap{size, random.color()} : random_bitmap(random, size);
}

Image EditedScene::add_image() {
    const auto filter = static_cast<Filter>(random.below(2));
    return images.add(any_bitmap(), {.filter = filter});
}

std::string EditedScene::any_words() {
    return random.chance(0.1F) ? "" : "x" + std::to_string(random.below(2000));
}

Figure EditedScene::any_figure() {
    const Image image = random.pick(palette_);
    const glm::vec2 size = point({3, 3}, {24, 24});
    // On whole pixels, edges at 45 degrees from this corner pass well clear of the centres of pixels.
    const glm::vec2 start{0.0625F, 0.1875F};
    const glm::vec2 reach = exact() ? glm::vec2{size.x} : size;
    const glm::vec2 across = start + glm::vec2{reach.x, 0};
    const glm::vec2 down = start + glm::vec2{0, reach.y};
    switch (random.below(11)) {
        case 0:
            return Text{any_words(), font_};
        case 1:
            return Rectangle{size};
        case 2:
            return Line{{0, 0}, exact() ? glm::vec2{size.x, 0} : size, 2};
        case 3:
            return Circle{size.x / 2};
        case 4:
            return Polygon{{start, across, start + reach, down}};
        case 5:
            return Crop{image, {point({0, 0}, {2, 2}), point({2, 2}, {4, 4})}};
        case 6:
            return NineSlice{image, size + 4.0F, glm::vec4{2}};
        case 7:
            return Repeat{image, size, point({-9, -9}, {9, 9})};
        case 8:
            return Mesh{image, {{start, {0, 0}}, {across, {1, 0}}, {down, {0, 1}}}};
        case 9:
            return Mesh{{}, {{start}, {across}, {down}, {down - reach}}, {0, 1, 2, 0, 2, 3}};
        default:
            return random.chance(0.3F) ? Figure{Callback{[](const Callback::Context&) {}}}
                                       : Figure{Text{any_words() + " y", font_, {.width = 20, .align = Align::right}}};
    }
}

NodeOptions EditedScene::any_options(Node parent) {
    NodeOptions options{.position = place_under(parent), .anchor = point({0, 0}, {1, 1})};
    if (!exact()) {
        options.rotation = random.chance(0.5F) ? random.between(-7, 7) : 0;
        options.scale = random.chance(0.5F) ? random.within({0.6F, 0.6F}, {1.6F, 1.6F}) : glm::vec2{1};
    }
    options.scale *= glm::vec2{random.chance(0.2F) ? -1 : 1, random.chance(0.2F) ? -1 : 1};
    options.color = random.chance(0.5F) ? random.color(random.chance(0.5F) ? 255 : 100 + random.below(156)) : white;
    options.blend = static_cast<Blend>(random.chance(0.7F) ? 0 : random.below(4));
    options.z = random.chance(0.5F) ? static_cast<float>(random.below(5) - 2) : 0;
    options.layer = random.chance(0.3F) ? std::optional{random.below(3) - 1} : std::nullopt;
    options.visible = !random.chance(0.1F);
    options.material = random.chance(0.2F) ? random.pick(materials_) : Material{};
    if (random.chance(0.2F)) {
        options.clip = Box{point({-14, -14}, {2, 2}), point({5, 5}, {40, 40})};
    }
    if (random.chance(0.05F)) {
        options.scroll.factor = point({0, 0}, {1.4F, 1.4F});
        options.scroll.origin = random.chance(0.7F) ? std::optional{glm::vec2{view.center()}} : std::nullopt;
    }
    options.sort_by_y = random.chance(0.3F);
    options.is_static = random.chance(0.15F);
    options.cache = random.chance(0.15F);
    return options;
}

/// Values that leave most of a crowd in the world, and to be seen.
NodeOptions EditedScene::crowd_options() {
    NodeOptions options = any_options(scene.root());
    options.position = point({-12, -12}, {12, 12});
    options.rotation /= 100;
    options.scale = exact() ? glm::vec2{1} : random.within({0.9F, 0.9F}, {1.1F, 1.1F});
    options.color = random.chance(0.3F) ? Color{255, 200, 220, 230} : white;
    options.clip =
        random.chance(0.3F) ? std::optional{Box{point({0, 0}, world_ / 4.0F), world_ * 0.75F}} : std::nullopt;
    options.scroll = {};
    if (random.chance(0.3F)) {
        options.scroll = {point({0.8F, 0.8F}, {1.6F, 1.2F}), world_ / 2.0F};
    }
    return options;
}

Node EditedScene::pick_in_view(const std::vector<Node>& candidates) {
    const Box shown{{0, 0}, view.size};
    Node node = random.pick(candidates);
    for (int tries = 0; tries < 200 && !shown.contains(view.to_pixel(scene.to_world(node))); ++tries) {
        node = random.pick(candidates);
    }
    return node;
}

/// Never a crowd.
Node EditedScene::any_node() {
    if (nodes_.empty()) {
        populate(scene.root(), 1);
    }
    return random.chance(0.8F) ? pick_in_view(nodes_) : random.pick(nodes_);
}

Node EditedScene::any_parent() {
    return random.chance(0.5F) ? random.pick(crowds_) : any_node();
}

Node EditedScene::add_node(Node parent, const NodeOptions& options) {
    const int kind = random.below(10);
    if (kind == 0) {
        return nodes_.emplace_back(scene.add_group(parent, options));
    }
    if (kind == 1) {
        const Image image = random.pick(palette_);
        const Instances instances{images, image};
        bulks_.push_back({scene.add(parent, instances, options), instances, image, {}});
        edit_instances(bulks_.back());
        return nodes_.emplace_back(bulks_.back().node);
    }
    return nodes_.emplace_back(kind < 7 ? scene.add(parent, any_figure(), options)
                                        : scene.add_sprite(parent, random.pick(palette_), options));
}

Node EditedScene::add_crowd(Node parent, int children, const NodeOptions& options) {
    const Node crowd = crowds_.emplace_back(scene.add_group(parent, options));
    populate(crowd, children);
    return crowd;
}

void EditedScene::populate(Node parent, int children) {
    // In a large group, long runs of plain sprites lie between the other nodes.
    const float unusual = children > 500 ? 0.02F : 0.4F;
    for (int i = 0; i < children; ++i) {
        const glm::vec2 position = point({0, 0}, world_);
        if (!random.chance(unusual)) {
            nodes_.push_back(scene.add_sprite(parent, random.pick(palette_), {.position = position}));
            continue;
        }
        NodeOptions options = any_options(parent);
        options.position = position;
        Node above = add_node(parent, options);
        for (int below = random.below(4); below > 0; --below) {
            const Node added = add_node(above, any_options(above));
            above = random.chance(0.3F) ? added : above;
        }
    }
}

void EditedScene::add_inset() {
    View inset{.camera = {.center = point({0, 0}, world_), .zoom = exact() ? 1 : random.between(0.3F, 1.2F)},
               .background = random.color(160),
               .viewport = Viewport{{random.below(88), random.below(66)}, {40, 30}}};
    inset.snap_to_pixels = exact() && random.chance(0.3F);
    if (random.chance(0.3F)) {
        inset.layers = {0, 0};
    }
    view.insets.push_back(inset);
}

TileLayer EditedScene::new_layer() const {
    const auto fill = [](const TileChunk& chunk) {
        for (std::size_t i = 0; i < chunk.tiles.size(); ++i) {
            chunk.tiles[i] = (i * i + chunk.first_cell.x * 3U + chunk.first_cell.y) % 7 % 5;
        }
    };
    return TileLayer{tiles_, {.grid = {.cell_size = {16, 16}}, .fill = fill, .draw_distance = std::nullopt}};
}

void EditedScene::add_endless_layer(Node parent) {
    const TileLayer layer = new_layer();
    const Node node = crowds_.emplace_back(add_tiles(scene, parent, layer, {.z = -1}));
    endless_layers_.push_back({node, layer, {}});
}

void EditedScene::edit_tiles() {
    EndlessLayer& endless = endless_layers_[random.below(static_cast<int>(endless_layers_.size()))];
    const auto& [cell, tile] =
        endless.edits.emplace_back(glm::ivec2{place_under(scene.root()) / 16.0F}, random.below(5));
    endless.layer.set(cell, tile);
}

void EditedScene::edit_canvas() {
    target_is_outdated_ = true;
    canvas_calls_.resize(1 + random.below(8), canvas_calls_.empty() ? CanvasCall{} : canvas_calls_.front());
    CanvasCall& call = canvas_calls_[random.below(static_cast<int>(canvas_calls_.size()))];
    call.position = point({-3, -3}, {9, 9});
    if (random.chance(0.5F)) {
        const Image image = random.pick(palette_);
        call.image = image != target_ ? image : Image{};
        call.options = {.color = random.color(100 + random.below(156)), .blend = static_cast<Blend>(random.below(2))};
    }
}

void EditedScene::draw_canvas(Renderer& renderer, Canvas& canvas) const {
    for (const auto& [image, position, options] : canvas_calls_) {
        images.contains(image) ? canvas.draw(image, position, options)
                               : canvas.draw(Rectangle{{5, 4}}, position, options);
    }
    renderer.render_to(target_, canvas);
}

void EditedScene::prepare(Renderer& renderer) {
    // A target that is left alone lets the caches that show it rest.
    if (std::exchange(target_is_outdated_, false)) {
        draw_canvas(renderer, canvas_);
    }
    for (EndlessLayer& endless : endless_layers_) {
        const Recording asks_for_chunks{scene, view};
        endless.layer.settle();
    }
}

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
    const auto write = [&](auto span, auto Bulk::Row::*member, const auto& next) {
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
