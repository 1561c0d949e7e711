#include <algorithm>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "batchwork/files.hpp"
#include "batchwork/limits.hpp"
#include "formats/sheet/pages.hpp"
#include "formats/tiled/tiled_parser.hpp"

namespace batchwork {
namespace {

constexpr std::size_t deepest_reference = 16;
constexpr std::uint32_t highest_tile_id = ~flip::all;

/// Before Tiled 1.2, JSON stored the data of tiles in objects keyed by tile id.
std::vector<std::pair<std::uint32_t, Json>> by_tile_id(const TiledElement& tileset, std::string_view key) {
    std::vector<std::pair<std::uint32_t, Json>> entries;
    if (const std::optional<Json> table = tileset.json() != nullptr ? tileset.json()->find(key) : std::nullopt;
        table && table->is_object()) {
        for (const auto& [id, value] : table->members()) {
            const double number = parse_number(id).value_or(-1);
            if (number < 0 || number > highest_tile_id) {
                table->fail(fmt::format("has the key {}, which is not the id of a tile", in_quotes(id)));
            }
            entries.emplace_back(static_cast<std::uint32_t>(number), value);
        }
    }
    return entries;
}

void read_tileset_layout(const TiledElement& element, MapFile::Tileset& tileset) {
    if (!tileset.picture.file.empty()) {
        tileset.tile_size = {element.integer("tilewidth", 1, limits::side),
                             element.integer("tileheight", 1, limits::side)};
        tileset.margin = static_cast<int>(element.integer("margin", 0, limits::side, 0));
        tileset.spacing = static_cast<int>(element.integer("spacing", 0, limits::side, 0));
    }
    if (const std::optional<TiledElement> offset = element.child("tileoffset")) {
        tileset.offset = {offset->integer("x", -limits::side, limits::side, 0),
                          offset->integer("y", -limits::side, limits::side, 0)};
    }
    if (const std::size_t corner =
            element.choice("objectalignment", {"unspecified", "topleft", "top", "topright", "left", "center", "right",
                                               "bottomleft", "bottom", "bottomright"});
        corner != 0) {
        tileset.alignment = glm::vec2{(corner - 1) % 3, (corner - 1) / 3} / 2.0F;
    }
    tileset.fits_grid = element.choice("tilerendersize", {"tile", "grid"}) == 1;
    tileset.keeps_aspect = element.choice("fillmode", {"stretch", "preserve-aspect-fit"}) == 1;
}

}  // namespace

std::filesystem::path TiledParser::file_named(const TiledElement& element, std::string_view key) {
    const std::string written = element.text(key);
    std::filesystem::path file = sources_.locate(open_.back().parent_path(), written);
    if (std::error_code error; !std::filesystem::is_regular_file(file, error)) {
        element.fail(fmt::format("cannot find {}; looked for {}", in_quotes(written), utf8_of(file)));
    }
    return file;
}

void TiledParser::within(const std::filesystem::path& file, TiledText::Kind kind, const TiledElement& origin,
                         const std::function<void(const TiledElement&, std::size_t)>& read) {
    std::error_code error;
    const auto again =
        std::ranges::find_if(open_, [&](const auto& open) { return std::filesystem::equivalent(open, file, error); });
    if (again != open_.end()) {
        std::string circle;
        std::for_each(again, open_.end(), [&](const auto& open) { circle += utf8_of(open.filename()) + " -> "; });
        origin.fail(fmt::format("the files refer to each other in a circle: {}{}", circle, utf8_of(file.filename())));
    }
    if (open_.size() > deepest_reference) {
        origin.fail(fmt::format("files refer to others over {} deep, which is the limit", deepest_reference));
    }
    const std::string bytes = sources_.read(file);
    const TiledText text{bytes, utf8_of(file), warnings_};
    if (text.kind() != kind) {
        origin.fail(
            fmt::format("{} is not a {}", utf8_of(file), kind == TiledText::Kind::tileset ? "tileset" : "template"));
    }
    open_.push_back(file);
    read(text.root(), bytes.size());
    open_.pop_back();
}

MapFile::Picture TiledParser::read_picture(const TiledElement& holder) {
    const bool is_xml = holder.xml() != nullptr;
    const std::optional<TiledElement> image = is_xml ? holder.child("image") : holder;
    const std::string written = image ? image->text(is_xml ? "source" : "image") : "";
    if (is_xml && image && image->child("data")) {
        image->fail(
            "the image is inside the file, which is not read; save it beside the file, and name it by \"source\"");
    }
    if (written.empty()) {
        return {};
    }
    const std::optional<Color> key = image->color(is_xml ? "trans" : "transparentcolor");
    try {
        return {find_page(sources_, open_.back(), written, false, warnings_), key};
    } catch (const Error& error) {
        const std::string_view message = error.what();
        const std::string prefix = utf8_of(open_.back()) + ": ";
        image->fail(message.substr(message.starts_with(prefix) ? prefix.size() : 0));
    }
}

void TiledParser::read_entry(const TiledElement& element, MapFile::TileEntry& entry) {
    entry.picture = read_picture(element);
    const auto side = [&](std::string_view key) { return element.integer(key, 0, limits::side, 0); };
    entry.part = {{side("x"), side("y")}, {side("width"), side("height")}};
    entry.about.type = read_tiled_class(element);
    read_tiled_properties(element, entry.about.properties);
    if (const std::optional<TiledElement> animation = element.xml() != nullptr ? element.child("animation") : element) {
        for (const TiledElement& frame : animation->children("frame", "animation")) {
            entry.frames.emplace_back(frame.integer("tileid", 0, highest_tile_id),
                                      static_cast<double>(frame.integer("duration", 0, INT32_MAX)) / 1000);
        }
    }
    if (const std::optional<TiledElement> shapes = element.child("objectgroup")) {
        for (const TiledElement& shape : shapes->children("object", "objects")) {
            entry.about.shapes.push_back(read_object(shape, {}).object);
        }
    }
}

std::size_t TiledParser::read_tileset(const TiledElement& element) {
    if (element.has("source")) {
        const std::filesystem::path file = file_named(element, "source");
        const std::filesystem::path key = file.lexically_normal();
        if (!tileset_in_.contains(key)) {
            within(file, TiledText::Kind::tileset, element, [&](const TiledElement& root, std::size_t /*bytes*/) {
                const std::size_t index = read_tileset(root);
                tileset_in_[key] = index;
            });
        }
        return tileset_in_[key];
    }
    const std::size_t index = file_.tilesets.size();
    MapFile::Tileset& tileset = file_.tilesets.emplace_back();
    tileset.file = open_.back();
    tileset.name = element.text("name");
    if (tileset.name.size() > longest_tiled_name) {
        element.fail_wrong_type("name", fmt::format("at most {} bytes long", longest_tiled_name));
    }
    tileset.picture = read_picture(element);
    read_tileset_layout(element, tileset);

    const std::optional<Json> tiles = element.json() != nullptr ? element.json()->find("tiles") : std::nullopt;
    if (!tiles || !tiles->is_object()) {
        for (const TiledElement& tile : element.children("tile", "tiles")) {
            read_entry(tile, tileset.entries[tile.integer("id", 0, highest_tile_id)]);
        }
    }
    for (const auto& [id, tile] : by_tile_id(element, "tiles")) {
        read_entry(TiledElement{tile}, tileset.entries[id]);
    }
    for (const auto& [id, values] : by_tile_id(element, "tileproperties")) {
        read_plain_properties(values, tileset.entries[id].about.properties);
    }
    return index;
}

}  // namespace batchwork
