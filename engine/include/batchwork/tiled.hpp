#pragma once

#include <cstdint>
#include <filesystem>
#include <glm/vec2.hpp>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "batchwork/api.hpp"
#include "batchwork/tiles.hpp"

namespace batchwork {

/// Tiled's custom properties. Whole numbers and references to objects are numbers, a file is its path as written,
/// and a member of a class is named "property.member".
struct BATCHWORK_API Properties {
    using Value = std::variant<bool, double, std::string, Color>;

    std::map<std::string, Value, std::less<>> values;

    /// These give `absent` if there is none of that name, and throw `Error` if it has another type.
    bool flag(std::string_view name, bool absent = false) const;
    double number(std::string_view name, double absent = 0) const;
    std::string text(std::string_view name, std::string absent = {}) const;
    Color color(std::string_view name, Color absent = {}) const;
};

/// Its place and size are as Tiled gives them; see `TiledMap::to_pixels`. What a template supplies is filled in.
struct MapObject {
    enum class Shape : std::uint8_t { rectangle, ellipse, capsule, point, polygon, polyline, text, tile };

    int id = 0;
    std::string name;
    std::string type;  ///< Its class, or else that of its tile.
    Shape shape = Shape::rectangle;
    glm::vec2 position{};
    glm::vec2 size{};
    float rotation = 0;  ///< Radians, clockwise.
    float opacity = 1;
    bool visible = true;
    std::vector<glm::vec2> points;  ///< From `position`.
    std::string text;
    Tile tile = 0;
    Properties properties;
    Node node;  ///< Only tiles are drawn, and have one.
};

struct MapTile {
    std::uint32_t gid = 0;  ///< Tiled's number for it in this map; 0 if only a template names its tileset.
    std::string tileset;
    std::uint32_t id = 0;  ///< Within the tileset.
    std::string type;
    Image image;
    Properties properties;
    std::vector<MapObject> shapes;  ///< From Tiled's collision editor.
};

struct MapLayer {
    enum class Kind : std::uint8_t { tiles, objects, image, group };

    Kind kind = Kind::tiles;
    int id = 0;
    std::string name;
    std::string path;  ///< With the names of its groups: "town/roofs".
    std::string type;
    Properties properties;
    /// A group with the layer's name as its id, and its offset, opacity, tint and parallax. What is added to it is
    /// drawn over this layer and under the next. Among its siblings, its `z` counts up from 0.
    Node node;
    std::optional<TileLayer> cells;
    std::vector<MapObject> objects;
};

/// A map that is in a scene. Pixels are those of `node`.
struct BATCHWORK_API TiledMap {
    Node node;
    TileGrid grid;
    glm::ivec2 size{};  ///< In cells. It does not bound an infinite map.
    bool infinite = false;
    glm::dvec2 origin{};              ///< Of the grid, in pixels. It is 0, 0 unless the map is isometric.
    Box bounds;                       ///< What Tiled exports as an image.
    std::optional<Color> background;  ///< It is not drawn; give it to a `View`.
    std::string type;
    Properties properties;
    std::vector<MapLayer> layers;  ///< From the back, each group before what it holds.
    std::vector<MapTile> tiles;    ///< Tile 1 comes first.
    std::vector<std::string> warnings;

    /// The first with that path or name. These throw `Error`, naming the nearest, if there is none.
    MapLayer& layer(std::string_view name);
    MapObject& object(std::string_view name);
    /// Null for an empty cell. Flips are ignored.
    const MapTile* about(Tile tile) const;
    /// The tile that Tiled numbers so, with its flips, or 0.
    Tile tile_of_gid(std::uint32_t gid) const;

    /// Where an object's position is. That differs only on isometric maps, where Tiled measures along the grid.
    glm::dvec2 to_pixels(glm::dvec2 position) const;
    glm::dvec2 center_of(glm::ivec2 cell) const { return origin + grid.center_of(cell); }
    glm::ivec2 cell_at(glm::dvec2 pixel) const { return grid.cell_at(pixel - origin); }
};

struct MapOptions {
    NodeOptions node{};  ///< For the map's own node, which is also made static, so that the map is one draw.
    Filter filter = Filter::nearest;
    Tags tags{};
    /// Of a tileset with over 4,096 tiles, or one that would take the map past 65,536, only those that the map uses or
    /// describes are loaded, unless this is set.
    bool every_tile = false;
};

/// Reads a map from Tiled, in XML or JSON, and adds it to the scene. Its tiles become ordinary images, which maps with
/// the same tileset share. If it throws, the scene is as it was.
BATCHWORK_API TiledMap load_map(Scene& scene, Node parent, const std::filesystem::path& file,
                                const MapOptions& options = {});

}  // namespace batchwork
