#pragma once

#include <deque>

#include "base/rect.hpp"
#include "batchwork/tiled.hpp"
#include "formats/parse/sources.hpp"

namespace batchwork {

/// What a Tiled map and the files that it names say, before any image is decoded.
struct MapFile {
    struct Picture {
        std::filesystem::path file;  ///< Empty if there is none.
        std::optional<Color> key;    ///< Stands for clear.
    };

    struct TileEntry {
        Picture picture;                                       ///< In a collection of images.
        Rect part;                                             ///< Of that picture; a side of 0 runs to its edge.
        std::vector<std::pair<std::uint32_t, double>> frames;  ///< Ids and seconds.
        MapTile about;
    };

    struct Tileset {
        std::filesystem::path file;
        std::string name;
        Picture picture;
        glm::ivec2 tile_size{};
        int margin = 0;
        int spacing = 0;
        glm::vec2 offset{};
        std::optional<glm::vec2> alignment;  ///< Of objects, as a fraction of their size.
        bool fits_grid = false;
        bool keeps_aspect = false;
        std::map<std::uint32_t, TileEntry> entries;
    };

    /// An index into `tilesets`, and an id within that one.
    using TileId = std::pair<std::size_t, std::uint32_t>;
    /// By first gid, indices into `tilesets`.
    using Numbering = std::map<std::uint32_t, std::size_t>;

    struct Object {
        MapObject object;  ///< Its `tile` holds only the flips.
        std::optional<TileId> tile;
    };

    struct Patch {
        Rect cells;
        std::vector<std::uint32_t> gids;
    };

    struct Layer {
        MapLayer layer;
        std::size_t parent = no_index;
        NodeOptions options;  ///< Its blend is for what it shows.
        std::vector<Patch> patches;
        std::vector<Object> objects;
        Picture picture;
        glm::bvec2 repeats{};
    };

    std::filesystem::path path;
    bool is_map = true;  ///< If not, the file is just one tileset.
    TiledMap map;        ///< Without nodes, layers, tiles and bounds.
    glm::vec2 parallax_origin{};
    std::deque<Tileset> tilesets;
    Numbering numbering;
    std::vector<Layer> layers;
};

/// Nothing for 0, and for a number below the first tileset's. Flips are ignored.
std::optional<MapFile::TileId> tile_numbered(const MapFile::Numbering& numbering, std::uint32_t gid);

/// In order, and each once.
std::vector<std::filesystem::path> pictures_of(const MapFile& file);

/// Quick, and may say yes wrongly.
bool looks_like_tiled(std::string_view bytes);

/// Nothing if the file is neither a map nor a tileset. `cells` counts those of all maps that share one limit.
std::optional<MapFile> parse_tiled(const std::filesystem::path& file, std::string_view bytes, Sources& sources,
                                   std::vector<std::string>& warnings, std::size_t& cells);

}  // namespace batchwork
