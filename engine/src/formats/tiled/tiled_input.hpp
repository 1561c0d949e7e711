#pragma once

#include "formats/tiled/tiled_art.hpp"

namespace batchwork {

/// A map or a tileset whose images are in a document.
struct ReadMap {
    std::string id;  ///< Its path from the input's folder.
    MapFile file;
    MapArt art;
};

/// Adds its images to the document, named from `folder`.
MapArt add_map_art(const MapFile& file, const std::filesystem::path& folder, std::optional<Filter> filter,
                   const Tags& tags, Reading& reading);

/// Adds a screen that shows the whole map as Tiled exports it.
void show_map(ReadMap map, Reading& reading);

/// For a node of a scene file, which is in `folder`.
Node add_map_file(const Json& file_name, Scene& scene, Node parent, const NodeOptions& options,
                  const std::filesystem::path& folder, Reading& reading);

}  // namespace batchwork
