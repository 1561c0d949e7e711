// Workloads of tile layers.

#include "workloads/workloads.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <thread>

#include "batchwork/tiles.hpp"

namespace bench {
namespace {

constexpr int tile_side = 32;
constexpr int opaque_tiles = 8;

/// The first are opaque. The others have holes, like foliage.
std::vector<Bitmap> tile_pictures(World& world) {
    std::vector<Bitmap> pictures(2 * opaque_tiles);
    for (int i = 0; i < 2 * opaque_tiles; ++i) {
        pictures[i] =
            i < opaque_tiles ? Bitmap{{tile_side, tile_side}, world.any_color()} : disc(tile_side, world.any_color());
    }
    return pictures;
}

TileSet tile_set_of(const Ours& ours) {
    TileSet set{ours.images};
    for (const Image image : ours.pictures) {
        set.add(image);
    }
    return set;
}

/// Four full layers under a drifting camera: opaque ground, two with holes, and a top that is 80% opaque.
std::vector<Result> layers(Measure measure) {
    static constexpr glm::ivec2 cells{screen.x / tile_side + 1, screen.y / tile_side + 2};
    World world;
    world.pictures = tile_pictures(world);
    for (const float opaque_share : {1.0F, 0.0F, 0.0F, 0.8F}) {
        for (int cell = 0; cell < cells.x * cells.y; ++cell) {
            const auto image = static_cast<std::uint16_t>(world.random() % opaque_tiles +
                                                          (world.between(0, 1) < opaque_share ? 0 : opaque_tiles));
            world.sprites.push_back({(glm::vec2{cell % cells.x, cell / cells.x} + 0.5F) * float{tile_side}, 0, image});
        }
    }
    world.move = [](World& now) { now.camera = glm::vec2{now.frame % 100 * 0.3F + 0.01F}; };
    const auto prepare = [](Ours& ours, const World& first) {
        const TileSet set = tile_set_of(ours);
        std::vector<Tile> tiles(cells.x * cells.y);
        for (auto sprite = first.sprites.begin(); sprite != first.sprites.end();) {
            std::ranges::generate(tiles, [&] { return sprite++->image + 1; });
            TileLayer layer{set};
            layer.set({0, 0}, cells.x, tiles);
            add_tiles(ours.scene, ours.scene.root(), layer);
        }
    };
    return Race{measure, world}.ours(prepare).peers().run();
}

/// The camera runs over an endless world at 1,800 pixels a second of 60 frames. The worker has the pause between
/// frames.
std::vector<Result> endless_world(Measure /*measure*/) {
    constexpr int frames = 3000;
    constexpr double frames_per_second = 60;
    World world;
    world.pictures = tile_pictures(world);
    Ours ours{world};
    const auto fill = [](const TileChunk& chunk) {
        for (int cell = 0; cell < TileChunk::side * TileChunk::side; ++cell) {
            const glm::uvec2 at = chunk.first_cell + glm::ivec2{cell % TileChunk::side, cell / TileChunk::side};
            chunk.tiles[cell] = 1 + ((at.x * 2654435761U ^ at.y * 40503U) >> 9) % opaque_tiles;
        }
    };
    TileLayer layer{tile_set_of(ours), {.fill = fill}};
    add_tiles(ours.scene, ours.scene.root(), layer);
    ours.draw(world);
    layer.settle();
    Counts counts = ours.draw(world);
    const std::size_t loaded = layer.stats().loaded;
    std::vector<double> times;
    for (int frame = 0; frame < frames; ++frame) {
        world.camera += glm::vec2{24, 18};
        times.push_back(time_of([&] { counts = ours.draw(world); }));
        std::this_thread::sleep_for(std::chrono::microseconds{500});
    }
    const double median = quantile(times, 0.5);
    double streaming = 0;
    for (const double ms : times) {
        streaming += std::max(ms - median, 0.0);
    }
    const std::size_t chunks = layer.stats().loaded - loaded;
    return {{ours.name, median, counts, quantile(times, 0.99),
             fmt::format("99th percentile {:.3f} ms; streaming {:.2f} ms a second, {:.3f} ms a chunk",
                         quantile(times, 0.99), streaming / frames * frames_per_second, streaming / chunks)}};
}

}  // namespace

void add_tile_trials(std::vector<Trial>& trials) {
    add_both(trials, "layers", layers, {}, {2, "floor"});
    trials.push_back({"world", Measure::submit, endless_world});
}

}  // namespace bench
