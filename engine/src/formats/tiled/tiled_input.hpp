#pragma once

#include "formats/tiled/tiled_images.hpp"

namespace batchwork {

/// A map or a tileset whose images are in a document.
struct LoadedMap {
    std::string id;  ///< Its path from the input's folder.
    MapFile file;
    MapImages art;
};

/// Adds the map's images to the document, named by their paths relative to `folder`.
MapImages add_map_images(const MapFile& file, const std::filesystem::path& folder, std::optional<Filter> filter,
                         const Tags& tags, DocumentReader& reading);

/// Adds a screen that shows the whole map as Tiled exports it.
void show_map(LoadedMap map, DocumentReader& reading);

/// Adds the map that a scene file's node refers to. `folder` is the scene file's folder.
Node add_map_file(const Json& file_name, Scene& scene, Node parent, const NodeOptions& options,
                  const std::filesystem::path& folder, DocumentReader& reading);

}  // namespace batchwork
