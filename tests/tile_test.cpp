#include "support/gl_test.hpp"
#include "support/pictures.hpp"
#include "support/workspace.hpp"

namespace test {
namespace {

using Shape = TileGrid::Shape;

std::vector<TileGrid> every_grid() {
    std::vector<TileGrid> grids{{.shape = Shape::isometric, .cell_size = {8, 4}},
                                {.shape = Shape::isometric, .cell_size = {8, 4}, .levels = 3, .level_height = 4}};
    for (const int i : {0, 1, 2, 3}) {
        grids.push_back({.cell_size = {6, 4}, .order = static_cast<TileGrid::Order>(i)});
        grids.push_back({.shape = Shape::staggered,
                         .cell_size = {8, 4},
                         .stagger_columns = i / 2 == 1,
                         .stagger_even = i % 2 == 1});
        grids.push_back({.shape = Shape::hexagonal,
                         .cell_size = {8, 6},
                         .hex_side = 2,
                         .stagger_columns = i / 2 == 1,
                         .stagger_even = i % 2 == 1});
    }
    return grids;
}

class Tiles : public GlTest {
protected:
    /// Fills the cells from `first` up to `end`.
    static void fill(TileLayer& layer, glm::ivec2 first, glm::ivec2 end, const std::function<Tile(glm::ivec2)>& tile_at,
                     int level = 0) {
        for (int y = first.y; y < end.y; ++y) {
            for (int x = first.x; x < end.x; ++x) {
                layer.set({x, y}, tile_at({x, y}), level);
            }
        }
    }

    TileLayer add_layer(TileLayerOptions options, const NodeOptions& node = {}) {
        TileLayer layer{set, std::move(options)};
        add_tiles(scene, scene.root(), layer, node);
        return layer;
    }

    Tile solid(Color color, glm::ivec2 size = {8, 8}) { return set.add(images.add({size, color})); }

    Random random{11};
    TileSet set{images};
    Scene scene{images};
};

TEST_F(Tiles, AThousandBlocksTakeOneDrawAndNoUploadAfterTheFirstFrame) {
    const std::array blocks{solid(red), solid(green), solid(blue)};
    TileLayer layer =
        add_layer({.grid = {.shape = Shape::isometric, .cell_size = {8, 4}, .levels = 10, .level_height = 4}});
    for (int level = 0; level < 10; ++level) {
        fill(
            layer, {0, 0}, {10, 10}, [&](glm::ivec2) { return random.pick(blocks); }, level);
    }
    View view{.size = {200, 200}, .camera = {glm::dvec2{0, 0}}};
    EXPECT_EQ(draws(scene, view, unbatched), 1000);
    EXPECT_EQ(draws(scene, view), 1);
    for (int frame = 1; frame < 6; ++frame) {
        view.camera.center->x = 3.3 * frame;
        EXPECT_EQ(draws(scene, view), 1);
        EXPECT_EQ(renderer.stats().uploaded_bytes, 0);
    }
}

TEST_F(Tiles, NineChunksOfEightHundredBlocksTakeOneDraw) {
    const Tile block = solid(red, {2, 2});
    TileLayer world =
        add_layer({.grid = {.shape = Shape::isometric, .cell_size = {2, 2}, .levels = 2, .level_height = 1},
                   .fill = [=](const TileChunk& chunk) { std::ranges::fill(chunk.tiles.subspan(600, 800), block); },
                   .draw_distance = 1});
    const View view{.size = {256, 256}, .camera = {world.grid().center_of({16, 16})}};
    draw(scene, view);
    world.settle();
    EXPECT_EQ(world.stats().chunks, 9);
    EXPECT_EQ(draws(scene, view, unbatched), 7200);
    EXPECT_EQ(draws(scene, view), 1);
    EXPECT_EQ(draws(scene, view), 1);
    EXPECT_EQ(renderer.stats().uploaded_bytes, 0);
}

TEST_F(Tiles, OverlappingTilesKeepTheOrderOfTheWholeLayerAcrossChunksOnEveryGrid) {
    std::vector<Image> art;
    for (int i = 0; i < 6; ++i) {
        set.add(art.emplace_back(images.add({{9 + i, 14 - i}, random.color()})), {.offset = {-2, 1}});
    }
    for (const TileGrid& grid : every_grid()) {
        scene = Scene{images};
        TileLayer layer = add_layer({.grid = grid});
        for (int level = 0; level < grid.levels; ++level) {
            fill(
                layer, {-36, -36}, {36, 36}, [&](glm::ivec2) { return random.below(7); }, level);
        }
        Scene sprites{images};
        const bool leftwards = grid.order == TileGrid::Order::left_down || grid.order == TileGrid::Order::left_up;
        const bool upwards = grid.order == TileGrid::Order::right_up || grid.order == TileGrid::Order::left_up;
        for (int i = 0; i < 72 * 72 * grid.levels; ++i) {
            const glm::ivec2 cell = glm::ivec2{i % 72, i / 72 % 72} - 36;
            if (const Tile tile = layer.at(cell, i / (72 * 72))) {
                const glm::vec2 foot = grid.corner_of(cell);
                sprites.add_sprite(
                    sprites.root(), art[tile - 1],
                    {.position = grid.corner_of(cell, i / (72 * 72)) + glm::dvec2{-2, 1 + grid.cell_size.y},
                     .anchor = {0, 1},
                     .z = (upwards ? -foot.y : foot.y) * 1024 + (leftwards ? -foot.x : foot.x)});
            }
        }
        for (const glm::dvec2 center : {glm::dvec2{0, 0}, grid.center_of({32, -32})}) {
            const View view{.size = {256, 160}, .camera = {center}};
            EXPECT_TRUE(same_picture(draw(scene, view), draw(sprites, view, {.strategy = "single"})))
                << "shape " << static_cast<int>(grid.shape);
        }
    }
}

TEST(TileGrids, APositionLeadsToTheCellThatHoldsIt) {
    Random random{3};
    for (const TileGrid& grid : every_grid()) {
        for (int i = 0; i < 200; ++i) {
            const glm::ivec2 cell = random.within({-1e6, -1e6}, {1e6, 1e6});
            const int level = random.below(grid.levels);
            const glm::dvec2 inside =
                glm::dvec2{random.within({-0.24, -0.24}, {0.24, 0.24})} * glm::dvec2{grid.cell_size};
            ASSERT_EQ(grid.cell_at(grid.center_of(cell, level) + inside, level), cell);
            ASSERT_EQ(grid.cell_at(grid.corner_of(cell) + 0.1) == cell, grid.shape == Shape::orthogonal);
        }
    }
}

TEST_F(Tiles, TheDiagonalFlipComesFirstAndKeepsTheBottomLeftCorner) {
    Bitmap art{{3, 2}, green};
    art.at(0, 0) = red;
    art.at(1, 0) = blue;
    const Tile tile = set.add(images.add(art));
    TileLayer layer = add_layer({.grid = {.cell_size = {4, 4}}});
    const std::vector<std::tuple<Tile, glm::ivec2, glm::ivec2>> cases{{0, {0, 2}, {1, 2}},
                                                                      {flip::x, {2, 2}, {1, 2}},
                                                                      {flip::y, {0, 3}, {1, 3}},
                                                                      {flip::diagonal, {0, 1}, {0, 2}},
                                                                      {flip::diagonal | flip::x, {1, 1}, {1, 2}},
                                                                      {flip::diagonal | flip::y, {0, 3}, {0, 2}}};
    for (const auto& [flips, red_at, blue_at] : cases) {
        layer.set({0, 0}, tile | flips);
        const Bitmap picture = draw(scene, {.size = {4, 4}});
        EXPECT_EQ(picture.at(red_at.x, red_at.y), red) << flips;
        EXPECT_EQ(picture.at(blue_at.x, blue_at.y), blue) << flips;
    }
}

TEST_F(Tiles, ASolidMapShowsNoSeamAtAnyZoom) {
    images.add({{8, 8}, magenta});
    const std::array tiles{solid(green), solid({0, 200, 0}), solid({0, 100, 0})};
    TileLayer layer = add_layer({.grid = {.cell_size = {8, 8}}}, {.position = {0.37, 0.11}});
    fill(layer, {-70, -70}, {70, 70},
         [&](glm::ivec2) { return random.pick(tiles) | static_cast<Tile>(random.below(8)) << 29; });
    for (int step = 0; step <= 54; ++step) {
        const Camera camera{glm::dvec2{random.within({-3, -3}, {3, 3})}, 0.3 + 0.05 * step,
                            step % 3 == 0 ? random.between(0, 6) : 0};
        const Bitmap picture =
            draw(scene, {.size = {160, 160}, .camera = camera, .background = magenta, .snap_to_pixels = step % 2 == 0},
                 {.batching = batching_modes[1 + step % 3]});
        ASSERT_TRUE(std::ranges::all_of(picture.pixels, [](Color pixel) { return pixel.r == 0 && pixel.b == 0; }))
            << camera.zoom;
    }
}

TEST_F(Tiles, CellsUnderOpaqueTilesAreLeftOutAndThePictureStays) {
    const Tile opaque = solid(red);
    const std::array others{solid({0, 0, 255, 128}), set.add(images.add(random_bitmap(random, {8, 8}))),
                            solid(green, {12, 12}), Tile{0}};
    const TileLayerOptions options{.grid = {.cell_size = {8, 8}}};
    TileLayer below = add_layer(options);
    TileLayer above = add_layer(options, {.id = "above"});
    fill(below, {0, 0}, {20, 20}, [&](glm::ivec2 cell) { return others[cell.x % 2]; });
    fill(above, {0, 0}, {20, 20}, [&](glm::ivec2 cell) { return cell.y < 16 ? opaque : others[0]; });
    View view{.size = {160, 160}};
    EXPECT_EQ(draws(scene, view), 1);
    EXPECT_EQ(renderer.stats().quads, 480);
    EXPECT_EQ(Recording(scene, view).quads(), 800);
    EXPECT_EQ(Recording(scene, view).under(Batching::full).quads(), 480);

    Settings plain;
    plain.batching.occlude = false;
    const Node node = scene.find("above");
    view.camera.zoom = 1.37;
    for (int edit = 0; edit < 30; ++edit) {
        for (int i = 0; i < 20; ++i) {
            (i % 2 == 0 ? below : above)
                .set(random.within({0, 0}, {20, 20}), random.chance(0.3F) ? opaque : random.pick(others));
        }
        scene.set_color(node, edit % 5 == 1 ? Color{255, 255, 255, 128} : white);
        scene.set_blend(node, edit % 5 == 2 ? Blend::add : Blend::normal);
        scene.set_position(node, {edit % 5 == 3 ? 3 : 0, 0});
        scene.set_clip(node, edit % 5 == 4 ? std::optional{Box{{0, 0}, {50, 50}}} : std::nullopt);
        ASSERT_TRUE(same_picture(draw(scene, view), draw(scene, view, plain))) << edit;
    }
}

TEST_F(Tiles, AnimatedTilesFollowTheScenesClockAndUploadOnlyWhenTheyChange) {
    const Tile water = set.add(Animation{{{images.add({{8, 8}, blue}), 0.5}, {images.add({{8, 8}, green}), 0.25}}});
    const Tile ground = solid(red);
    TileLayer layer = add_layer({.grid = {.cell_size = {8, 8}}});
    fill(layer, {0, 0}, {16, 16}, [&](glm::ivec2 cell) { return cell == glm::ivec2{1, 1} ? water : ground; });
    const View view{.size = {128, 128}};
    EXPECT_EQ(draw(scene, view).at(12, 12), blue);
    scene.advance(0.4);
    EXPECT_EQ(draw(scene, view).at(12, 12), blue);
    EXPECT_EQ(renderer.stats().uploaded_bytes, 0);
    scene.advance(0.2);
    EXPECT_EQ(draw(scene, view).at(12, 12), green);
    scene.advance(0.2);
    EXPECT_EQ(draw(scene, view).at(12, 12), blue);
}

TEST_F(Tiles, ALayerFollowsItsImagesAndLooksTheSameWhenStaticOrCached) {
    const Image image = images.add({{8, 8}, red});
    const Tile tile = set.add(image);
    TileLayer layer = add_layer({.grid = {.cell_size = {8, 8}}}, {.id = "layer"});
    fill(layer, {1, 1}, {3, 3}, [&](glm::ivec2) { return tile; });
    const View view{.size = {64, 64}};
    for (const int way : {0, 1, 2}) {
        scene.set_static(scene.find("layer"), way == 1);
        scene.set_cache(scene.find("layer"), way == 2);
        images.replace(image, {{8, 8}, red});
        EXPECT_EQ(count_of(draw(scene, view), red), 256);
        images.replace(image, {{4, 4}, blue});
        EXPECT_EQ(count_of(draw(scene, view), blue), 64);
    }
    images.remove(image);
    EXPECT_EQ(count_of(draw(scene, view), transparent), 64 * 64);
}

TEST_F(Tiles, PickingAndBoundsFollowTheTiles) {
    TileLayer layer = add_layer({.grid = {.cell_size = {8, 8}}}, {.position = {10, 20}, .id = "layer"});
    layer.set({-1, 0}, solid(red));
    layer.set({40, 2}, solid(red, {16, 24}));
    const Node node = scene.find("layer");
    EXPECT_EQ(scene.bounds(node), (Box{{2, 20}, {344, 24}}));
    EXPECT_EQ(scene.pick({}, {5, 25}), node);
    EXPECT_EQ(scene.pick({}, {344, 21}), node);
    EXPECT_FALSE(scene.pick({}, {15, 25}));
}

TEST_F(Tiles, ALargeMapHasQuadsOnlyNearItsViews) {
    TileLayer layer = add_layer({.grid = {.cell_size = {8, 8}}});
    layer.set({0, 0}, 1000, std::vector<Tile>(1'000'000, solid(red)));
    for (int frame = 0; frame < 40; ++frame) {
        for (const double center : {400.0, 7000.0}) {
            EXPECT_EQ(count_of(draw(scene, {.size = {64, 64}, .camera = {glm::dvec2{center}}}), red), 64 * 64);
        }
    }
    EXPECT_EQ(layer.stats().built, 2);
    EXPECT_LT(layer.stats().bytes, 4'500'000);
}

TEST_F(Tiles, MisuseGetsAMessage) {
    TileLayer layer = add_layer({});
    EXPECT_THAT(error_of([&] { layer.set({0, 0}, 5 | flip::x); }), HasSubstr("no tile 5"));
    EXPECT_THAT(error_of([&] { layer.at({0, 0}, 1); }), HasSubstr("no level 1"));
    EXPECT_THAT(error_of([&] { layer.set({INT32_MAX, 0}, 0); }), HasSubstr("from the origin"));
    EXPECT_THAT(error_of([&] { layer.set_draw_distance(-1); }), HasSubstr("draw distance"));
    EXPECT_THAT(error_of([&] { add_tiles(scene, scene.root(), layer); }), HasSubstr("another node"));
    EXPECT_THAT(error_of([&] { add_tiles(scene, scene.root(), TileLayer{TileSet{Images{}}}); }),
                HasSubstr("other Images"));
    EXPECT_THAT(error_of([&] { add_layer({.grid = {.cell_size = {0, 8}}}); }), HasSubstr("0x8"));
}

}  // namespace
}  // namespace test
