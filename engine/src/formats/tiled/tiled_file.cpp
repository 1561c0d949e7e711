#include "formats/tiled/tiled_file.hpp"

#include <set>

#include "base/text.hpp"
#include "batchwork/files.hpp"
#include "batchwork/limits.hpp"
#include "formats/tiled/tiled_parser.hpp"
#include "scene/tiles/chunks.hpp"

namespace batchwork {
namespace {

TileGrid read_tiled_grid(const TiledElement& map) {
    TileGrid grid;
    if (map.text("orientation") == "oblique") {
        map.fail("the map is oblique, which is not read; orthogonal, isometric, staggered and hexagonal maps are");
    }
    grid.shape =
        static_cast<TileGrid::Shape>(map.choice("orientation", {"orthogonal", "isometric", "staggered", "hexagonal"}));
    const int least = grid.shape >= TileGrid::Shape::staggered ? 2 : 1;
    grid.cell_size = {map.integer("tilewidth", least, limits::side), map.integer("tileheight", least, limits::side)};
    grid.order =
        static_cast<TileGrid::Order>(map.choice("renderorder", {"right-down", "right-up", "left-down", "left-up"}));
    if (grid.shape >= TileGrid::Shape::staggered) {
        grid.hex_side = grid.shape == TileGrid::Shape::hexagonal
                            ? static_cast<int>(map.integer("hexsidelength", 0, limits::side, 0))
                            : 0;
        grid.stagger_columns = map.choice("staggeraxis", {"y", "x"}) == 1;
        grid.stagger_even = map.choice("staggerindex", {"odd", "even"}) == 1;
    }
    return grid;
}

}  // namespace

void TiledParser::read_map(const TiledElement& map) {
    TiledMap& out = file_.map;
    out.grid = read_tiled_grid(map);
    out.size = {map.integer("width", 0, farthest_cell), map.integer("height", 0, farthest_cell)};
    out.infinite = map.flag("infinite", false);
    if (out.grid.shape == TileGrid::Shape::isometric) {
        out.origin.x = std::floor(1.0 * out.size.y * out.grid.cell_size.x / 2);
    }
    out.background = map.color("backgroundcolor");
    out.type = map.text("class");
    read_tiled_properties(map, out.properties);
    file_.parallax_origin = map.pair("parallaxoriginx", "parallaxoriginy");
    for (const TiledElement& tileset : map.children("tileset", "tilesets")) {
        const auto first_gid = static_cast<std::uint32_t>(tileset.integer("firstgid", 1, ~flip::all));
        file_.numbering[first_gid] = read_tileset(tileset);
    }
    read_layers(map, no_index, 0);
}

std::optional<MapFile::TileId> tile_numbered(const MapFile::Numbering& numbering, std::uint32_t gid) {
    gid &= ~flip::all;
    auto tileset = numbering.upper_bound(gid);
    if (tileset == numbering.begin()) {
        return std::nullopt;
    }
    --tileset;
    return MapFile::TileId{tileset->second, gid - tileset->first};
}

std::vector<std::filesystem::path> image_files_of(const MapFile& file) {
    std::set<std::filesystem::path> files;
    for (const MapFile::Tileset& tileset : file.tilesets) {
        files.insert(tileset.picture.file);
        for (const auto& [id, entry] : tileset.entries) {
            files.insert(entry.picture.file);
        }
    }
    for (const MapFile::Layer& layer : file.layers) {
        files.insert(layer.picture.file);
    }
    files.erase(std::filesystem::path{});
    return {files.begin(), files.end()};
}

bool looks_like_tiled(std::string_view bytes) {
    std::string text = text_of_file(bytes);
    std::erase(text, '\0');  // JSON may be UTF-16 without a mark.
    const auto has = [&](std::string_view part) { return text.find(part) != std::string::npos; };
    return looks_like_xml(text) ? has("tilewidth") && (has("<map") || has("<tileset"))
                                : trimmed(text).starts_with('{') && has(R"("tilewidth")");
}

std::optional<MapFile> parse_tiled(const std::filesystem::path& file, std::string_view bytes, SourceFiles& sources,
                                   std::vector<std::string>& warnings, std::size_t& cells) {
    const TiledText text{bytes, utf8_of(file), warnings};
    if (text.kind() != TiledText::Kind::map && text.kind() != TiledText::Kind::tileset) {
        return std::nullopt;
    }
    MapFile parsed;
    parsed.path = file;
    parsed.is_map = text.kind() == TiledText::Kind::map;
    TiledParser parser{parsed, sources, warnings, cells};
    if (parsed.is_map) {
        parser.read_map(text.root());
    } else {
        parser.read_tileset(text.root());
    }
    return parsed;
}

}  // namespace batchwork
