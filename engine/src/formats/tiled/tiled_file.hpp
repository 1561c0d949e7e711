#pragma once

#include <deque>

#include "base/rect.hpp"
#include "batchwork/tiled.hpp"
#include "formats/parse/source_files.hpp"

namespace batchwork {

/// The contents of a Tiled map and of the files that it refers to, before any image is decoded.
struct MapFile {
    struct Picture {
        std::filesystem::path file;  ///< Empty if there is none.
        std::optional<Color> key;    ///< The colour that is treated as transparent.
    };

    struct TileEntry {
        Picture picture;  ///< Set if the tileset is a collection of images.
        Rect part;        ///< The part of that image to use. A side of 0 extends to its edge.
        std::vector<std::pair<std::uint32_t, double>> frames;  ///< The tile id and seconds of each frame.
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
        std::optional<glm::vec2> alignment;  ///< The anchor of objects, as a fraction of their size.
        bool fits_grid = false;
        bool keeps_aspect = false;
        std::map<std::uint32_t, TileEntry> entries;
    };

    /// An index into `tilesets`, and an id within that one.
    using TileId = std::pair<std::size_t, std::uint32_t>;
    /// Maps the first gid of each tileset to its index in `tilesets`.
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
        NodeOptions options;  ///< Its blend mode applies to the layer's content.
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

/// Returns the tile that `gid` refers to, ignoring flips, or nothing if it is 0 or below the first tileset's.
std::optional<MapFile::TileId> tile_numbered(const MapFile::Numbering& numbering, std::uint32_t gid);

/// Returns the image files that the map uses, sorted and without duplicates.
std::vector<std::filesystem::path> image_files_of(const MapFile& file);

/// Returns whether the file may be a Tiled file. It is a quick test that can give false positives.
bool looks_like_tiled(std::string_view bytes);

/// Parses a map or a tileset, and returns nothing for any other file. Adds the map's cells to `cells`, the running
/// total of all maps that share one limit.
std::optional<MapFile> parse_tiled(const std::filesystem::path& file, std::string_view bytes, SourceFiles& sources,
                                   std::vector<std::string>& warnings, std::size_t& cells);

}  // namespace batchwork
