// What users wait for once: building a scene, and loading large inputs.

#include "workloads.hpp"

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

/// Makes 100,000 sprite nodes and settles them, and says what the heap then holds for each.
std::vector<Result> building(Measure /*measure*/) {
    const auto heap_bytes = [] { return mallinfo2().uordblks + mallinfo2().hblkhd; };
    const World world = bouncing_discs({100'000});
    Images images;
    const Image image = images.add(world.pictures[0]);
    double bytes = 0;
    const double ms = median_time_of(loading_runs, [&] {
        const std::size_t before = heap_bytes();
        Scene scene{images};
        for (const Sprite& sprite : world.sprites) {
            scene.add_sprite(scene.root(), image, {.position = sprite.position});
        }
        const Recording nothing{scene, {.size = {0, 0}}};
        bytes = static_cast<double>(heap_bytes() - before) / world.sprites.size();
    });
    return {{"batchwork", ms, {}, {}, fmt::format("{:.0f} bytes a node", bytes)}};
}

}  // namespace

void add_loading_trials(std::vector<Trial>& trials) {
    trials.push_back({"nodes", Measure::load, building});
    trials.push_back({"images", Measure::load, loose_images, 1 / 1.5, "decode"});
    trials.push_back({"sheet", Measure::load, large_sheet, 0, "decode"});
    trials.push_back({"map", Measure::load, large_map, 0, "decode"});
}

}  // namespace bench
