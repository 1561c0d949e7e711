#pragma once

#include "base/transform.hpp"
#include "formats/tiled/tiled_images.hpp"

namespace batchwork {

/// Returns the area that Tiled exports as an image, in map pixels: the grid, extended by the layers' offsets.
Aabb map_bounds(const MapFile& file);

/// Adds the map's nodes to the scene. If it throws, it adds none.
TiledMap add_map_nodes(MapFile file, const MapImages& art, Scene& scene, Node parent, NodeOptions options);

}  // namespace batchwork
