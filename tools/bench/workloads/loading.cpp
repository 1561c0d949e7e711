// What users wait for once: building a scene, and loading large inputs.

#include "workloads/workloads.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <malloc.h>
#include <unistd.h>

namespace bench {
namespace {

namespace fs = std::filesystem;

constexpr int loading_runs = 5;
constexpr int most_node_bytes = 128;

struct ScratchFolder {
    fs::path path = fs::temp_directory_path() / fmt::format("batchwork-bench-{}", getpid());

    ~ScratchFolder() {
        std::error_code ignored;
        fs::remove_all(path, ignored);
    }
};

/// A shaded, speckled blob, which compresses about as drawn art does.
Bitmap blob(World& world, int size) {
    const Color base = world.any_color();
    Bitmap bitmap = disc(size, base);
    for (std::size_t i = 0; i < bitmap.pixels.size(); ++i) {
        const auto shade = [by = 128 + 120 * i / bitmap.pixels.size() + world.random() % 4](int channel) {
            return static_cast<std::uint8_t>(channel * by / 255);
        };
        Color& pixel = bitmap.pixels[i];
        pixel = pixel.a == 0 ? transparent : Color{shade(base.r), shade(base.g), shade(base.b), pixel.a};
    }
    return bitmap;
}

/// 5,000 files of 16 to 96 pixels, loaded, packed and drawn, against only decoding them on one thread.
std::vector<Result> loose_images(Measure /*measure*/) {
    const ScratchFolder folder;
    World world;
    std::vector<OutputFile> files(5000);
    for (std::size_t i = 0; i < files.size(); ++i) {
        files[i] = {folder.path / fmt::format("{}/{}.png", i % 20, i),
                    encode_png(blob(world, 16 + world.random() % 81))};
    }
    write_files(files);
    Counts counts;
    const double ms = median_time_of(loading_runs, [&] {
        Ours ours{world};
        for (const Image image : ours.images.load_folder(folder.path)) {
            ours.scene.add_sprite(ours.scene.root(), image, {.position = world.anywhere(96), .scale = {0.25F, 0.25F}});
        }
        counts = ours.draw(world);
    });
    const double decoding = median_time_of(loading_runs, [&] {
        std::vector<Bitmap> decoded;
        decoded.reserve(files.size());
        for (const OutputFile& file : files) {
            decoded.push_back(load_image(file.path));
        }
    });
    return {{"batchwork", ms, counts}, {"decode", decoding}};
}

/// Opens the last file, which names the first, an image.
std::vector<Result> beyond_decoding(std::span<const OutputFile> files) {
    write_files(files);
    const double ms = median_time_of(loading_runs, [&] { open_document(files.back().path); });
    const double decoding = median_time_of(loading_runs, [&] { load_image(files.front().path); });
    return {{"batchwork", ms, {}, {}, fmt::format("{:.0f} ms beyond decoding", ms - decoding)}, {"decode", decoding}};
}

std::vector<Result> large_sheet(Measure /*measure*/) {
    const ScratchFolder folder;
    World world;
    std::string frames;
    for (int frame = 0; frame < 10'000; ++frame) {
        frames += fmt::format(R"({}"frame{}.png": {{"frame": {{"x": {}, "y": {}, "w": 30, "h": 30}}, "rotated": {}}})",
                              frame == 0 ? "" : ",\n", frame, frame % 100 * 32, frame / 100 * 32, frame % 3 == 0);
    }
    return beyond_decoding(std::array{
        OutputFile{folder.path / "sheet.png", encode_png(blob(world, 3200))},
        OutputFile{folder.path / "sheet.json", R"({"frames": {)" + frames + R"(}, "meta": {"image": "sheet.png"}})"}});
}

std::vector<Result> large_map(Measure /*measure*/) {
    const ScratchFolder folder;
    World world;
    std::vector<unsigned> cells(1000 * 1000);
    std::ranges::generate(cells, [&] { return 1 + world.random() % 1024; });
    const std::string map =
        fmt::format(R"(<map orientation="orthogonal" width="1000" height="1000" tilewidth="16" tileheight="16">
<tileset firstgid="1" name="ground" tilewidth="16" tileheight="16"><image source="ground.png" width="512" height="512"/></tileset>
<layer name="ground" width="1000" height="1000"><data encoding="csv">{}</data></layer></map>)",
                    fmt::join(cells, ","));
    return beyond_decoding(std::array{OutputFile{folder.path / "ground.png", encode_png(blob(world, 512))},
                                      OutputFile{folder.path / "map.tmx", map}});
}

Scene scene_of(const World& world) {
    Images images;
    const Image image = images.add(world.pictures[0]);
    Scene scene{images};
    for (const Sprite& sprite : world.sprites) {
        scene.add_sprite(scene.root(), image, {.position = sprite.position});
    }
    return scene;
}

/// How much the heap shrinks when the object is destroyed.
template <class T>
double bytes_freed_with(std::optional<T>& object) {
    const auto heap_bytes = [] { return static_cast<double>(mallinfo2().uordblks + mallinfo2().hblkhd); };
    const double before = heap_bytes();
    object.reset();
    return before - heap_bytes();
}

/// Times making 100,000 sprite nodes and recording them in view, and says what the heap holds for each once they
/// have been drawn. The renderer goes first, so whatever it shares with the scene counts as the scene's.
std::vector<Result> building(Measure /*measure*/) {
    const World world = bouncing_discs({100'000});
    const View view{.size = screen};
    const double ms = median_time_of(loading_runs, [&] { const Recording frame{scene_of(world), view}; });

    const support::HeadlessContext context{screen};
    std::optional<Renderer> renderer{std::in_place, support::HeadlessContext::loader()};
    std::optional scene{scene_of(world)};
    for (int frame = 0; frame < 3; ++frame) {
        renderer->render(*scene, view);
        renderer->read_pixels({1, 1});
    }
    const double renderer_bytes = bytes_freed_with(renderer) / world.sprites.size();
    const double scene_bytes = bytes_freed_with(scene) / world.sprites.size();
    const std::string note =
        fmt::format("{}{:.0f} bytes a node, of at most {}; {:.0f} more in the renderer and driver",
                    scene_bytes > most_node_bytes ? "MISSED; " : "", scene_bytes, most_node_bytes, renderer_bytes);
    return {{"batchwork", ms, {}, {}, note}};
}

}  // namespace

void add_loading_trials(std::vector<Trial>& trials) {
    trials.push_back({"nodes", Measure::load, building});
    trials.push_back({"images", Measure::load, loose_images, within(1.5, "decode"), "decode"});
    trials.push_back({"sheet", Measure::load, large_sheet, {}, "decode"});
    trials.push_back({"map", Measure::load, large_map, {}, "decode"});
}

}  // namespace bench
