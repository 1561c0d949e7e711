#include "formats/tiled/tiled_nodes.hpp"

#include <glm/matrix.hpp>
#include <numbers>
#include <utility>

#include "base/access.hpp"
#include "base/fail.hpp"
#include "base/text.hpp"
#include "batchwork/files.hpp"
#include "batchwork/limits.hpp"
#include "scene/graph/scene_graph.hpp"
#include "scene/tiles/backdrop.hpp"
#include "scene/tiles/tile_kinds.hpp"

namespace batchwork {
namespace {

/// An image of `size` as the tileset puts it into a box: the result is from the box's bottom left corner.
TileOptions fitted(const MapFile::Tileset& tileset, glm::vec2 size, glm::vec2 box) {
    glm::vec2 scale = box / size;
    scale = tileset.keeps_aspect ? glm::vec2{std::min(scale.x, scale.y)} : scale;
    const glm::vec2 shown = tileset.keeps_aspect ? size * scale : box;
    return {tileset.offset * scale + (box - shown) * glm::vec2{0.5, -0.5}, shown};
}

class MapBuilder {
public:
    MapBuilder(MapFile& file, const MapImages& art, Scene& scene)
        : file_{file}, art_{art}, scene_{scene}, map_{file.map}, set_{scene.images()} {}

    void add_all() {
        add_tiles_to_set();
        const glm::vec2 parallax_origin = scene_.to_world(map_.node, file_.parallax_origin);
        for (MapFile::Layer& layer : file_.layers) {
            layer.options.scroll.origin =
                layer.options.scroll.factor != glm::vec2{1} ? std::optional{parallax_origin} : std::nullopt;
            layer.layer.node =
                scene_.add_group(layer.parent == no_index ? map_.node : map_.layers[layer.parent].node, layer.options);
            missing_ = 0;
            if (layer.layer.kind == MapLayer::Kind::tiles) {
                add_cells(layer);
            } else if (const Image image = art_.layers[map_.layers.size()]) {
                add_picture(layer, image);
            }
            for (MapFile::Object& object : layer.objects) {
                add_object(layer, object);
                layer.layer.objects.push_back(std::move(object.object));
            }
            if (missing_ != 0) {
                map_.warnings.push_back(
                    fmt::format("{}: the layer {} uses {} tiles that their tilesets lack, which are left out; a "
                                "tileset's image may have shrunk",
                                utf8_of(file_.path), in_quotes(layer.layer.name), missing_));
            }
            map_.layers.push_back(std::move(layer.layer));
        }
    }

private:
    /// The animation has no frames if the tile is not animated.
    Animation animation_of(const MapFile::TileId& tile) const {
        Animation animation;
        const auto& entries = file_.tilesets[tile.first].entries;
        if (const auto entry = entries.find(tile.second); entry != entries.end()) {
            for (const auto& [id, seconds] : entry->second.frames) {
                if (const auto frame = art_.tiles.find({tile.first, id}); frame != art_.tiles.end() && seconds > 0) {
                    animation.frames.push_back({frame->second, seconds});
                }
            }
        }
        return animation;
    }

    void add_tiles_to_set() {
        std::vector<std::uint32_t> first_gids(file_.tilesets.size());
        for (const auto& [first_gid, tileset] : file_.numbering) {
            first_gids[tileset] = first_gid;
        }
        for (const auto& [tile, image] : art_.tiles) {
            MapFile::Tileset& tileset = file_.tilesets[tile.first];
            const glm::vec2 size = scene_.images().size(image);
            TileOptions options =
                tileset.fits_grid ? fitted(tileset, size, map_.grid.cell_size) : TileOptions{tileset.offset};
            options.offset = glm::clamp(options.offset, -float{limits::side}, float{limits::side});
            const Animation animation = animation_of(tile);
            numbers_[tile] = animation.frames.empty()
                                 ? set_.add(image, options)
                                 : set_.add(animation, {options.offset, options.size.value_or(size)});

            const auto entry = tileset.entries.find(tile.second);
            MapTile& about =
                map_.tiles.emplace_back(entry != tileset.entries.end() ? std::move(entry->second.about) : MapTile{});
            about.gid = first_gids[tile.first] != 0 ? first_gids[tile.first] + tile.second : 0;
            about.tileset = tileset.name;
            about.id = tile.second;
            about.image = image;
        }
    }

    Tile number_of(const std::optional<MapFile::TileId>& tile) const {
        const auto found = tile ? numbers_.find(*tile) : numbers_.end();
        return found == numbers_.end() ? 0 : found->second;
    }

    void add_cells(MapFile::Layer& layer) {
        TileLayer& cells = layer.layer.cells.emplace(set_, TileLayerOptions{map_.grid});
        for (MapFile::Patch& patch : layer.patches) {
            for (std::uint32_t& cell : patch.gids) {
                const std::uint32_t gid = cell & ~flip::all;
                auto& [known, tile] = recent_[gid % recent_.size()];
                if (std::exchange(known, gid) != gid) {
                    tile = number_of(tile_numbered(file_.numbering, gid));
                }
                missing_ += gid != 0 && tile == 0 ? 1 : 0;
                cell = tile == 0 ? 0 : tile | (cell & flip::all);
            }
            cells.set(patch.cells.at, patch.cells.size.x, std::exchange(patch.gids, {}));
        }
        add_tiles(scene_, layer.layer.node, cells, {.position = map_.origin, .blend = layer.options.blend});
    }

    void add_picture(const MapFile::Layer& layer, Image image) {
        const NodeOptions options{.blend = layer.options.blend};
        if (glm::any(layer.repeats)) {
            Access::impl(scene_)->add(layer.layer.node, backdrop_of(scene_.images(), image, layer.repeats), options);
        } else {
            scene_.add_sprite(layer.layer.node, image, options);
        }
    }

    void add_object(const MapFile::Layer& layer, MapFile::Object& placed) {
        MapObject& object = placed.object;
        const Tile number = number_of(placed.tile);
        object.tile = number == 0 ? 0 : object.tile | number;
        if (number == 0) {
            missing_ += object.shape == MapObject::Shape::tile ? 1 : 0;
            return;
        }
        const MapTile& tile = *map_.about(number);
        const MapFile::Tileset& tileset = file_.tilesets[placed.tile->first];
        const glm::vec2 size = scene_.images().size(tile.image);
        object.type = object.type.empty() ? tile.type : object.type;
        object.size = glm::mix(object.size, size, glm::lessThan(glm::abs(object.size), glm::vec2{1e-6F}));

        const glm::vec2 alignment =
            tileset.alignment.value_or(glm::vec2{map_.grid.shape == TileGrid::Shape::isometric ? 0.5 : 0, 1});
        TileOptions fit = fitted(tileset, size, object.size);
        fit.offset += (glm::vec2{0, 1} - alignment) * object.size;
        const TilePose pose{{.cell_size = {0, 0}}, fit, size, object.tile};
        glm::dvec2 position = map_.to_pixels(object.position);
        // Halfway between two pixels, Tiled takes the second and OpenGL the first.
        const glm::dvec2 corner = position + glm::dvec2{fit.offset} - glm::dvec2{0, fit.size->y};
        position += glm::dvec2{glm::equal(glm::fract(corner), glm::dvec2{0.5})} / 64.0;
        const bool rotated = (object.tile & flip::diagonal) != 0;
        object.node = scene_.add_sprite(
            layer.layer.node, tile.image,
            {.position = position,
             .rotation = object.rotation + (rotated ? std::numbers::pi_v<float> / 2 : 0),
             .scale = rotated ? glm::vec2{pose.axes[0].y, -pose.axes[1].x} : glm::vec2{pose.axes[0].x, pose.axes[1].y},
             .anchor = -(glm::inverse(glm::dmat2{pose.axes}) * glm::dvec2{pose.origin}) / glm::dvec2{size},
             .color = {255, 255, 255, static_cast<std::uint8_t>(std::lround(255 * object.opacity))},
             .blend = layer.options.blend,
             .visible = object.visible,
             .id = object.name});
        if (const Animation animation = animation_of(*placed.tile); !animation.frames.empty()) {
            played_frames_ += animation.frames.size();
            if (played_frames_ > limits::nodes) {
                fail("{}: the objects' animations have over {} frames in all, which is the limit", utf8_of(file_.path),
                     limits::nodes);
            }
            scene_.play(object.node, animation);
        }
    }

    MapFile& file_;
    const MapImages& art_;
    Scene& scene_;
    TiledMap& map_;
    TileSet set_;
    std::map<MapFile::TileId, Tile> numbers_;
    std::vector<std::pair<std::uint32_t, Tile>> recent_{4096};  ///< Gids and their tiles.
    std::size_t missing_ = 0;
    std::size_t played_frames_ = 0;
};

}  // namespace

TiledMap add_map_nodes(MapFile file, const MapImages& art, Scene& scene, Node parent, NodeOptions options) {
    const Aabb bounds = map_bounds(file);
    file.map.bounds = {bounds.low, bounds.high - bounds.low};
    options.is_static = true;
    options.position -=
        glm::vec2{Transform::of({}, options.rotation, options.scale)(options.anchor * file.map.bounds.size)};
    file.map.node = scene.add_group(parent, options);
    try {
        MapBuilder{file, art, scene}.add_all();
    } catch (...) {
        scene.remove(file.map.node);
        throw;
    }
    return std::move(file.map);
}

}  // namespace batchwork
