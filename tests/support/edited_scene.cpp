// Making up a scene and its content.
#include "support/edited_scene.hpp"

#include "support/workspace.hpp"

namespace test {
namespace {

/// No image is smaller, so crops and borders still fit one that was replaced.
constexpr int least_image_side = 6;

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
    static const std::array shaders  // They are compiled once, however many scenes there are.
        {Shader{"uniform float k; vec4 shade(vec2 uv) { return texture(image, uv) * k * min(gl_FragCoord.x / 64.0, "
                "1.0); }"},
         Shader{"uniform float k = 1.0; vec4 shade(vec2 uv) { return texture(image, uv).bgra * k; }"},
         Shader{"uniform float k; uniform sampler2D mask; vec4 shade(vec2 uv) { return texture(image, uv) * k * "
                "texture(mask, vec2(0.45)).a; }"}};
    for (const Shader& shader : shaders) {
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

}  // namespace test
