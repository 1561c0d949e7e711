#pragma once

#include "formats/parse/reading.hpp"
#include "formats/tiled/tiled_file.hpp"

namespace batchwork {

/// Where a map's images go.
struct MapShelf {
    Images images;
    Sources& sources;
    std::filesystem::path folder;  ///< Images are named by their paths from here; if it is empty, as they are found.
    std::function<Image(std::string_view)> find;
    std::function<std::vector<Image>(std::vector<ImageRequest>)> add;
};

/// The images of a map.
struct MapArt {
    std::map<MapFile::TileId, Image> tiles;
    std::vector<Image> layers;  ///< By layer; only image layers have one.
    std::vector<Image> added;   ///< Those that the shelf lacked.
};

/// Cuts tilesets into tiles. Tile 3 of "town.png" is named "town.png#3", and a whole picture by its path. An equal
/// image of that name is shared, and if another has it, a number is added.
MapArt load_map_art(const MapFile& file, const MapOptions& options, const MapShelf& shelf);

}  // namespace batchwork
