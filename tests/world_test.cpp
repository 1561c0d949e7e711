#include <atomic>
#include <stdexcept>
#include <thread>

#include "support/gl_test.hpp"
#include "support/pictures.hpp"
#include "support/workspace.hpp"

namespace test {
namespace {

class World : public GlTest {
protected:
    /// Calls `tile_at` for each cell of each chunk.
    TileLayer add_world(const std::function<Tile(glm::ivec2)>& tile_at,
                        TileLayerOptions options = {.grid = {.cell_size = {8, 8}}}) {
        options.fill = [=](const TileChunk& chunk) {
            for (int y = 0; y < TileChunk::side; ++y) {
                for (int x = 0; x < TileChunk::side; ++x) {
                    chunk.at(x, y) = tile_at(chunk.first_cell + glm::ivec2{x, y});
                }
            }
        };
        TileLayer world{set, std::move(options)};
        add_tiles(scene, scene.root(), world);
        return world;
    }

    Bitmap settled(TileLayer& world, const View& view) {
        draw(scene, view);
        world.settle();
        return draw(scene, view);
    }

    /// A frame without the drawing.
    void visit(glm::dvec2 center) const {
        EXPECT_LE(Recording(scene, {.size = {8, 8}, .camera = {center}}).quads(), 4096);
    }

    Tile solid(Color color) { return set.add(images.add({{8, 8}, color})); }

    Random random{5};
    TileSet set{images};
    Scene scene{images};
};

TEST_F(World, WalkingAHundredThousandChunksKeepsMemoryFlat) {
    TileLayer world{set, {.grid = {.cell_size = {8, 8}}, .fill = [tile = solid(red)](const TileChunk& chunk) {
                              chunk.at(0, 0) = tile;
                          }}};
    add_tiles(scene, scene.root(), world);
    std::size_t early = 0;
    for (int step = 0; world.stats().loaded < 100'000; ++step) {
        visit({7 * 256.0 * step, 0});
        world.settle();
        early = step < 50 ? std::max(early, world.stats().bytes) : early;
        ASSERT_LE(world.stats().bytes, early);
    }
    EXPECT_LT(early, 5'000'000);
}

TEST_F(World, TheViewAMillionTilesOutEqualsThatAtTheOrigin) {
    for (int i = 0; i < 7; ++i) {
        set.add(images.add(random_bitmap(random, {9, 11})));
    }
    for (const TileGrid::Shape shape : {TileGrid::Shape::orthogonal, TileGrid::Shape::isometric}) {
        scene = Scene{images};
        // It repeats every 7 cells, so chunks divide it differently out there.
        TileLayer world = add_world([](glm::ivec2 cell) { return 1 + ((cell.x + 3 * cell.y) % 7 + 7) % 7; },
                                    {.grid = {.shape = shape, .cell_size = {8, 8}}});
        for (const double zoom : {1.0, 0.71, 2.9}) {
            const auto view_of = [&](glm::ivec2 cell) {
                return View{.size = {160, 120},
                            .camera = {world.grid().center_of(cell) + 0.3125, zoom, zoom < 1 ? 0.4 : 0}};
            };
            const Bitmap at_home = settled(world, view_of({0, 0}));
            EXPECT_LT(count_of(at_home, transparent), 160 * 100);
            EXPECT_TRUE(same_picture(at_home, settled(world, view_of({1'000'006, -1'000'013}))));
        }
    }
}

TEST_F(World, ChunksAreFilledOnAnotherThreadNearestFirstWithinTheDrawDistanceOrTheView) {
    std::vector<glm::ivec2> order;
    std::thread::id thread = std::this_thread::get_id();
    TileLayer world{set, {.grid = {.cell_size = {8, 8}}, .fill = [&](const TileChunk& chunk) {
                              order.push_back(chunk.first_cell / TileChunk::side);
                              thread = std::this_thread::get_id();
                          }}};
    add_tiles(scene, scene.root(), world);
    View view{.size = {64, 64}, .camera = {glm::dvec2{128, 128}}};
    // `settle` would fill the chunks on this thread if the task had not started yet.
    do {
        draw(scene, view);
    } while (world.stats().waiting > 0);
    EXPECT_NE(thread, std::this_thread::get_id());
    EXPECT_EQ(order.size(), 49);
    EXPECT_TRUE(
        std::ranges::is_sorted(order, {}, [](glm::ivec2 chunk) { return chunk.x * chunk.x + chunk.y * chunk.y; }));
    EXPECT_TRUE(world.loaded({127, -96}));
    EXPECT_FALSE(world.loaded({128, 0}));

    world.set_draw_distance(std::nullopt);
    view.camera.zoom = 64.0 / (11 * 256);
    settled(world, view);
    EXPECT_TRUE(world.loaded({5 * 32, -5 * 32}));
    EXPECT_FALSE(world.loaded({8 * 32, 0}));
}

TEST_F(World, ManyInsetsOfOneFrameEachShowTheirOwnPart) {
    const std::array tiles{solid(green), solid(blue)};
    TileLayer world = add_world([=](glm::ivec2 cell) { return tiles[cell.x / 1000 % 2]; });
    View view{.size = {24 * 8, 8}};
    for (int i = 0; i < 24; ++i) {
        view.insets.push_back({.size = view.size,
                               .camera = {glm::dvec2{8000.0 * i + 4000, 0}},
                               .viewport = Viewport{{8 * i, 0}, {8, 8}}});
    }
    const Bitmap picture = settled(world, view);
    EXPECT_EQ(count_of(picture, green), 12 * 64);
    EXPECT_EQ(count_of(picture, blue), 12 * 64);
}

TEST_F(World, EditsOutliveTheirChunk) {
    const Tile ground = solid(green);
    const Tile mark = solid(red);
    TileLayer world = add_world([=](glm::ivec2) { return ground; });
    const View view{.size = {64, 64}};
    world.set({1, 1}, mark);
    EXPECT_EQ(count_of(settled(world, view), red), 64);
    world.set({2, 2}, mark);
    world.set({3, 3}, 0);
    const Bitmap edited = draw(scene, view);
    EXPECT_EQ(count_of(edited, red), 128);
    for (int frame = 0; frame < 20; ++frame) {
        visit({1e5, 0});
    }
    EXPECT_FALSE(world.loaded({2, 2}));
    EXPECT_EQ(world.at({2, 2}), mark);
    EXPECT_TRUE(same_picture(settled(world, view), edited));
}

TEST_F(World, WhatTheFunctionThrowsIsReportedOnceAndTheRestStillShows) {
    const Tile ground = solid(green);
    std::atomic<bool> may_go_on = false;
    TileLayer world = add_world([&, ground](glm::ivec2 cell) {
        may_go_on.wait(false);
        return cell == glm::ivec2{40, 0} ? throw std::runtime_error{"no such biome"} : ground;
    });
    const View view{.size = {64, 64}};
    draw(scene, view);
    may_go_on = true;
    may_go_on.notify_all();
    EXPECT_THAT(error_of([&] { world.settle(); }), AllOf(HasSubstr("32, 0"), HasSubstr("no such biome")));
    EXPECT_EQ(count_of(settled(world, view), green), 64 * 64);
}

TEST_F(World, ZoomedOutOverFourThousandChunksAFrameIsAFewPicturesThatLookLikeTheTiles) {
    const std::array tiles{solid(green), solid(blue)};
    TileLayer world = add_world([=](glm::ivec2 cell) { return tiles[(cell.x >> 8 ^ cell.y >> 8) & 1]; },
                                {.grid = {.cell_size = {8, 8}}, .level_of_detail = true});
    const std::size_t own_images = images.all().size();
    const View view{.size = {256, 256}, .camera = {glm::dvec2{0, 0}, 256.0 / (64 * 256)}, .background = magenta};
    const Bitmap picture = settled(world, view);
    EXPECT_LE(renderer.stats().quads, 9);
    EXPECT_EQ(renderer.stats().draw_calls, 1);
    EXPECT_EQ(count_of(picture, green), 128 * 256);
    EXPECT_EQ(count_of(picture, blue), 128 * 256);
    EXPECT_EQ(picture.at(130, 130), green);

    world.set({0, 0}, 64, std::vector<Tile>(4096, solid(red)));
    EXPECT_EQ(count_of(settled(world, view), red), 64);
    scene = Scene{images};
    world.set_level_of_detail(false);
    EXPECT_EQ(images.all().size(), own_images + 1);
}

TEST_F(World, PicturesOfDiamondsHaveNoHolesAndTheirNumberStaysBounded) {
    Bitmap diamond{{16, 8}, transparent};
    for (int i = 0; i < 16 * 8; ++i) {
        diamond.pixels[i] = std::abs(i % 16 - 7.5) + 2 * std::abs(std::floor(i / 16.0) - 3.5) < 9 ? green : transparent;
    }
    const Tile tile = set.add(images.add(diamond));
    TileLayer world = add_world([=](glm::ivec2) { return tile; },
                                {.grid = {.shape = TileGrid::Shape::isometric, .cell_size = {16, 8}},
                                 .draw_distance = 0,
                                 .level_of_detail = true});
    for (int step = 0; step < 40; ++step) {
        const View view{.size = {96, 64},
                        .camera = {glm::dvec2{1024.0 * step + 500, 500}, 0.3 + 0.001 * step},
                        .background = magenta};
        ASSERT_EQ(count_of(settled(world, view), green), 96 * 64) << step;
    }
    EXPECT_LE(world.stats().pictures, 52);
}

}  // namespace
}  // namespace test
