#include "formats/tiled/tiled_input.hpp"

#include "base/access.hpp"
#include "base/fail.hpp"
#include "batchwork/files.hpp"
#include "batchwork/limits.hpp"
#include "formats/tiled/tiled_nodes.hpp"
#include "image/image_store.hpp"

namespace batchwork {
namespace {

namespace fs = std::filesystem;

MapFile read_map_file(const fs::path& path, SourceFiles& sources, std::vector<std::string>& warnings,
                      std::size_t& cells) {
    std::optional<MapFile> file = parse_tiled(path, sources.read(path), sources, warnings, cells);
    if (!file || !file->is_map) {
        fail("{}: is {}a Tiled map", utf8_of(path), file ? "a tileset, not " : "not ");
    }
    return std::move(*file);
}

Node keep_warnings(const TiledMap& map, DocumentReader& reading) {
    std::ranges::copy(map.warnings, std::back_inserter(reading.document.warnings));
    return map.node;
}

}  // namespace

MapImages add_map_images(const MapFile& file, const fs::path& folder, std::optional<Filter> filter, const Tags& tags,
                         DocumentReader& reading) {
    const Images& images = reading.document.images;
    return load_map_images(
        file, {.filter = filter.value_or(MapOptions{}.filter), .tags = tags},
        {images, reading.sources, fs::absolute(folder / ".").lexically_normal(),
         [&](std::string_view name) { return reading.has_image(name) ? images.find(name) : Image{}; },
         [&](std::vector<ImageRequest> requests) { return reading.add_images(std::move(requests)); }});
}

void show_map(LoadedMap map, DocumentReader& reading) {
    Screen& screen = reading.add_screen(map.id, {});
    const Aabb bounds = map_bounds(map.file);
    const glm::dvec2 extent = bounds.high - bounds.low;
    const double zoom = std::min(1.0, limits::side / std::max(extent.x, extent.y));
    screen.view.size = glm::max(glm::round(extent * zoom), 1.0);
    screen.view.camera = {bounds.low + extent / 2.0, zoom};
    // Parallax begins as the camera leaves the middle.
    map.file.parallax_origin = *screen.view.camera.center;
    keep_warnings(add_map_nodes(std::move(map.file), map.art, screen.scene, screen.scene.root(), {}), reading);
}

Node add_map_file(const Json& file_name, Scene& scene, Node parent, const NodeOptions& options, const fs::path& folder,
                  DocumentReader& reading) {
    MapFile file = read_map_file(reading.file_named(folder, file_name), reading.sources, reading.document.warnings,
                                 reading.map_cells);
    const MapImages art = add_map_images(file, folder, reading.scene_filter, {}, reading);
    return keep_warnings(add_map_nodes(std::move(file), art, scene, parent, options), reading);
}

TiledMap load_map(Scene& scene, Node parent, const fs::path& file, const MapOptions& options) {
    SourceFiles sources;
    std::vector<std::string> warnings;
    std::size_t cells = 0;
    MapFile parsed = read_map_file(file, sources, warnings, cells);
    parsed.map.warnings = std::move(warnings);
    ImageStore& store = *Access::impl(scene.images());
    std::vector<Image> added;
    const auto add = [&](std::vector<ImageRequest> requests) {
        for (ImageRequest& request : requests) {
            added.push_back(store.add(std::move(request.ready), std::move(request.options)));
        }
        return added;
    };
    try {
        const MapImages art = load_map_images(
            parsed, options,
            {scene.images(), sources, {}, [&](std::string_view name) { return store.find(name, false); }, add});
        return add_map_nodes(std::move(parsed), art, scene, parent, options.node);
    } catch (const Error&) {
        for (const Image image : added) {
            store.remove(image);
        }
        throw;
    }
}

}  // namespace batchwork
