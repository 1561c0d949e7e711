// Queries on a loaded map.

#include <algorithm>
#include <array>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "batchwork/tiled.hpp"
#include "formats/tiled/tiled_element.hpp"

namespace batchwork {
namespace {

template <class T>
T property_as(const Properties& properties, std::string_view name, T absent) {
    const auto found = properties.values.find(name);
    if (found == properties.values.end()) {
        return absent;
    }
    if (const T* value = std::get_if<T>(&found->second)) {
        return *value;
    }
    constexpr std::array kinds{"a flag", "a number", "text", "a colour"};
    fail("the property {} is {}, not {}", in_quotes(name), kinds.at(found->second.index()),
         kinds.at(Properties::Value{absent}.index()));
}

}  // namespace

bool Properties::flag(std::string_view name, bool absent) const {
    return property_as(*this, name, absent);
}

double Properties::number(std::string_view name, double absent) const {
    return property_as(*this, name, absent);
}

std::string Properties::text(std::string_view name, std::string absent) const {
    return property_as(*this, name, std::move(absent));
}

Color Properties::color(std::string_view name, Color absent) const {
    // JSON does not say which members of a class are colours.
    const auto found = values.find(name);
    const std::string* written = found == values.end() ? nullptr : std::get_if<std::string>(&found->second);
    const std::optional<Color> parsed = written != nullptr ? parse_tiled_color(*written) : std::nullopt;
    return parsed ? *parsed : property_as(*this, name, absent);
}

MapLayer& TiledMap::layer(std::string_view name) {
    for (const auto member : {&MapLayer::path, &MapLayer::name}) {
        if (const auto found = std::ranges::find(layers, name, member); found != layers.end()) {
            return *found;
        }
    }
    std::vector<std::string_view> known(layers.size());
    std::ranges::transform(layers, known.begin(), &MapLayer::path);
    fail("the map has no layer {}{}", in_quotes(name), suggestion(name, known));
}

MapObject& TiledMap::object(std::string_view name) {
    std::vector<std::string_view> known;
    for (MapLayer& holder : layers) {
        for (MapObject& candidate : holder.objects) {
            if (candidate.name == name) {
                return candidate;
            }
            if (!candidate.name.empty()) {
                known.emplace_back(candidate.name);
            }
        }
    }
    fail("the map has no object {}{}", in_quotes(name), suggestion(name, known));
}

const MapTile* TiledMap::about(Tile tile) const {
    const Tile index = (tile & ~flip::all) - 1;
    return index < tiles.size() ? &tiles[index] : nullptr;
}

Tile TiledMap::tile_of_gid(std::uint32_t gid) const {
    const std::uint32_t bare = gid & ~flip::all;
    if (const MapTile* same = about(gid); same != nullptr && same->gid == bare) {
        return gid;
    }
    const auto found = bare == 0 ? tiles.end() : std::ranges::find(tiles, bare, &MapTile::gid);
    return found == tiles.end() ? 0 : static_cast<Tile>(found - tiles.begin() + 1) | (gid & flip::all);
}

glm::dvec2 TiledMap::to_pixels(glm::dvec2 position) const {
    if (grid.shape != TileGrid::Shape::isometric) {
        return position;
    }
    return origin +
           glm::dvec2{(position.x - position.y) * grid.cell_size.x / grid.cell_size.y, position.x + position.y} / 2.0;
}

}  // namespace batchwork
