// The C++ examples of release 0.1's manual. Each is the body of a function named after its page. Never edit them.

void advice_1() {
const batchwork::Recording frame{scene, view};
batchwork::Atlases& atlases = renderer.atlases(images);

const batchwork::Explanation explanation{frame, renderer.settings(), atlases};
for (std::size_t draw = 0; draw < explanation.draws().size(); ++draw) {
    std::puts(explanation.why(draw, &scene).c_str());
}

const batchwork::Advisor advisor{frame, &scene, renderer.settings(), atlases};  // a snapshot
auto pending = std::async(std::launch::async, [advisor] { return advisor.advise(); });
// ... keep drawing ...
if (const auto advice = pending.get(); !advice.empty()) {
    advice.front().apply(renderer.settings(), atlases, &scene);
}
}

void atlases_1() {
batchwork::Atlases& atlases = renderer.atlases(images);
atlases.learn("shop", batchwork::Recording{scene, view}, /*weight*/ 3);
}

void atlases_2() {
if (document.changed_on_disk()) {
    try {
        document.reload();
        document.teach(renderer.atlases(document.images));
    } catch (const batchwork::Error& error) {
        // A half-written file. Nothing has changed, and the next save is noticed.
    }
}
}

void batching_1() {
renderer.settings() = {.strategy = "byKind", .batching = Batching::adjacent, .textures = 16};
renderer.settings().batching.reorder = true;
}

void building_1() {
Renderer renderer{[](const char* name) { return reinterpret_cast<GlFunction>(SDL_GL_GetProcAddress(name)); }};
}

void capture_1() {
const batchwork::Capture capture{batchwork::Recording{scene, view}, renderer.settings(), renderer};
batchwork::write_files(capture.files("capture"));  // may run on another thread
// capture.options() gives the settings as arguments
}

void demo_1() {
#include <batchwork/overlay.hpp>

batchwork::Renderer renderer{glfwGetProcAddress};
batchwork::Overlay overlay{renderer, glfwGetProcAddress};

// In each frame:
ImGui::NewFrame();
overlay.render(scene, view);  // in place of renderer.render(scene, view)
ImGui::Render();
ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

void drawing_1() {
const Node root = scene.root();
scene.add(root, Text{"Gold: 120", font, {.width = 200, .align = Align::right}});
scene.add(root, Rectangle{{200, 2}}, {.color = {255, 255, 255, 128}});
scene.add(root, Line{{0, 0}, {50, 20}, 3});
scene.add(root, Circle{12}, {.position = {40, 40}});
scene.add(root, Polygon{{{0, 0}, {20, 0}, {10, 16}}});
scene.add(root, Crop{image, {{0, 0}, {8, 16}}});
scene.add(root, NineSlice{image, {300, 80}, glm::vec4{6}});
scene.add(root, Repeat{image, {640, 64}});
scene.add(root, Mesh{image, {{{0, 0}, {0, 0}}, {{90, 10}, {1, 0}}, {{5, 70}, {0, 1}}}});
}

void drawing_2() {
const Node window = scene.add_group(scene.root(), {.position = {40, 40}, .clip = Box{{0, 0}, {300, 200}}});
scene.set_clip(window, Box{{0, 0}, {300, 120}});
}

void drawing_3() {
View screen = letterbox({1920, 1080}, {320, 180}, Scaling::whole);
screen.camera = {.center = glm::dvec2{500, 90}, .zoom = 1, .rotation = 0.1};
screen.snap_to_pixels = true;
screen.insets.push_back({.camera = {.center = glm::dvec2{500, 90}, .zoom = 0.2},
                         .background = Color{0, 0, 0, 160},
                         .viewport = Viewport{{16, 16}, {240, 135}},
                         .layers = {0, 0}});
renderer.render(scene, screen);
}

void drawing_4() {
const Image monitor = images.add_target({256, 144});
scene.add_sprite(scene.root(), monitor);
renderer.render_to(monitor, other_scene, {.camera = {.zoom = 0.5}});
renderer.render(scene, view);
}

void drawing_5() {
scene.play(node, {{{image, 0.1}, {other_image, 0.1}}, /*loop*/ false});
scene.set_speed(node, 2);
for (const Node ended : scene.advance(1.0 / 60)) {
    scene.remove(ended);
}
}

void drawing_6() {
Canvas canvas{images};                       // keep it from frame to frame
canvas.draw(image, {100, 80}, {.rotation = 0.5, .anchor = {0.5, 0.5}});
canvas.draw("Paused", font, {10, 10});
canvas.draw(Line{{0, 0}, {100, 80}, 2}, Color{255, 0, 0});   // or a Rectangle or a Circle
renderer.render(canvas, view);               // and it is empty again
}

void files_1() {
const batchwork::Sheet hero = batchwork::load_sheet(images, "art/hero.json");
scene.add_sprite(scene.root(), images.find("idle.png"));
const batchwork::Animation& walk = hero.animation("walk");

const auto coins = batchwork::load_sheet(images, "art/coin.png", {.grid = batchwork::Grid{.cell = {16, 16}}});
}

void files_2() {
const batchwork::Font font = batchwork::load_font(images, "NotoSans.ttf", {.size = 20});
const glm::vec2 box = font.measure("Gold: 120", {.width = 200, .align = batchwork::Align::center});
}

void getting_started_1() {
Images images;                                     // owns pixels; needs no OpenGL
const Image hero = images.load("art/hero.png");
images.load_folder("art/props");                   // each is named by its path below the folder

Scene scene{images};                               // a tree of nodes; needs no OpenGL either
const Node player = scene.add_sprite(scene.root(), hero, {.position = {200, 300}, .anchor = {0.5, 1}});
scene.add_sprite(player, images.find("lamp.png"), {.position = {12, -20}, .blend = Blend::add});

Renderer renderer{loader};                         // such as glfwGetProcAddress; its context must be current
const FrameStats& stats = renderer.render(scene, {.size = {1280, 720}});
std::printf("%zu draw calls\n", stats.draw_calls);
}

void getting_started_2() {
scene.set_position(node, scene.position(node) + glm::vec2{2, 0});
scene.advance(1.0 / 60);                           // frame animations
view.camera.center = scene.to_world(node);
view.pixel_ratio = 2;                              // on a HiDPI screen; view.size is in framebuffer pixels
renderer.render(scene, view);
}

void getting_started_3() {
const Font font = load_font(images, "fonts/body.ttf", {.size = 20});
const Node hud = scene.add_group(scene.root(), {.layer = 1, .scroll = {{0, 0}}});
scene.add(hud, Rectangle{{200, 36}}, {.color = {0, 0, 0, 128}});
const Node score = scene.add(hud, Text{"Score: 0", font}, {.position = {8, 6}});

if (const Node clicked = scene.pick(view, {640, 360})) {
    scene.remove(clicked);
    scene.set_text(score, "Score: 1");
}
}

void getting_started_4() {
Document document = open_document("assets/inn/inn.json");   // or a sheet, a Tiled map, a folder
document.teach(renderer.atlases(document.images));
const Screen& shop = document.screen("shop");
renderer.render(shop.scene, shop.view);
}

void materials_1() {
const Shader dissolve = Shader::load("shaders/dissolve.frag");
Material burning{dissolve};
burning.set("noise", other_image).set("edge", Color{255, 80, 0});
scene.set_material(node, burning);
burning.set("amount", 0.7F);                 // at any time
}

void materials_2() {
scene.add(scene.root(), Callback{[](const Callback::Context& context) {
    draw_water(context.to_clip, context.color);
}});
}

void retained_1() {
const Node scenery = scene.add_group(scene.root(), {.is_static = true});
scene.add_sprite(scenery, image, {.position = {64, 0}});
scene.set_static(node, true);                // or at any later time
}

void retained_2() {
Instances sparks{images, image, 100'000};
scene.add(scene.root(), sparks, {.anchor = {0.5, 0.5}, .blend = Blend::add});

for (glm::vec2& position : sparks.positions()) {
    position.y += 1;
}
sparks.colors(500, 1)[0] = {255, 0, 0};
}

void retained_3() {
scene.set_cache(node, true);
}

void retained_4() {
scene.set_cache(scene.root(), true);
scene.set_material(scene.root(), Material{Shader::load("shaders/sepia.frag")});
}

void tiled_1() {
batchwork::TiledMap map = load_map(scene, scene.root(), "maps/town.tmx");

// Over the ground, under the next layer, and in the same draw call.
const batchwork::MapObject& start = map.object("start");
scene.add_sprite(map.layer("ground").node, hero, {.position = map.to_pixels(start.position)});

batchwork::TileLayer& walls = *map.layer("town/walls").cells;
const batchwork::MapTile* tile = map.about(walls.at(map.cell_at(feet)));
const bool blocked = tile != nullptr && tile->properties.flag("solid");
walls.set({4, 7}, map.tile_of_gid(31));
}

void tiles_1() {
batchwork::TileSet tiles{images};
const batchwork::Tile grass = tiles.add(images.load("art/grass.png"));
const batchwork::Tile water = tiles.add(sheet.animation("water"));

batchwork::TileLayer ground{tiles, {.grid = {.cell_size = {16, 16}}}};
ground.set({3, -2}, grass | batchwork::flip::x);
ground.set({4, -2}, water);

const batchwork::Node node = add_tiles(scene, scene.root(), ground);
const glm::ivec2 under_mouse = ground.grid().cell_at(scene.to_local(node, view.to_world(mouse)));
}

void tiles_2() {
batchwork::TileLayer world{tiles, {.fill = [=](const batchwork::TileChunk& chunk) {
    for (int y = 0; y < chunk.side; ++y) {
        for (int x = 0; x < chunk.side; ++x) {
            chunk.at(x, y) = height_at(chunk.first_cell + glm::ivec2{x, y}) > 0 ? grass : water;
        }
    }
}}};
}
