#pragma once

#include "base/transform.hpp"
#include "formats/tiled/tiled_art.hpp"

namespace batchwork {

/// What Tiled exports as an image, in the map's pixels: the grid, grown by the layers' offsets.
Aabb map_bounds(const MapFile& file);

/// Adds the map's nodes, or if it throws, none.
TiledMap add_map_nodes(MapFile file, const MapArt& art, Scene& scene, Node parent, NodeOptions options);

}  // namespace batchwork
