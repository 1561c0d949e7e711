#pragma once

#include "formats/parse/document_reader.hpp"
#include "formats/tiled/tiled_file.hpp"

namespace batchwork {

/// The destination of a map's images, with the functions that find and add them.
struct MapImageTarget {
    Images images;
    SourceFiles& sources;
    std::filesystem::path folder;  ///< Images are named by their paths relative to this, or as found if it is empty.
    std::function<Image(std::string_view)> find;
    std::function<std::vector<Image>(std::vector<ImageRequest>)> add;
};

/// The images of a map.
struct MapImages {
    std::map<MapFile::TileId, Image> tiles;
    std::vector<Image> layers;  ///< Indexed by layer. Only image layers have an image.
    std::vector<Image> added;   ///< The images that the destination did not have yet.
};

/// Loads a map's images and cuts its tilesets into tiles. Tile 3 of "town.png" is named "town.png#3", and a whole image
/// is named by its path. An existing image of that name is reused if it is equal; otherwise the new name gets a number.
MapImages load_map_images(const MapFile& file, const MapOptions& options, const MapImageTarget& image_target);

}  // namespace batchwork
