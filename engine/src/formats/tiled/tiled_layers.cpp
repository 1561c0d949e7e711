#include <algorithm>
#include <utility>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "batchwork/files.hpp"
#include "batchwork/limits.hpp"
#include "formats/tiled/tiled_cells.hpp"
#include "formats/tiled/tiled_parser.hpp"
#include "scene/tiles/chunks.hpp"

namespace batchwork {
namespace {

/// Returns nothing for an element that is not a layer.
std::optional<MapLayer::Kind> kind_of_layer(const TiledElement& element) {
    if (element.json() != nullptr) {
        return static_cast<MapLayer::Kind>(element.choice("type", {"tilelayer", "objectgroup", "imagelayer", "group"}));
    }
    constexpr std::array<std::string_view, 4> names{"layer", "objectgroup", "imagelayer", "group"};
    const auto index = std::ranges::find(names, element.xml()->name()) - names.begin();
    return index == std::ssize(names) ? std::nullopt : std::optional{static_cast<MapLayer::Kind>(index)};
}

glm::ivec2 read_first_cell(const TiledElement& element) {
    constexpr int farthest = farthest_cell / 4;
    return {element.integer("x", -farthest, farthest, 0), element.integer("y", -farthest, farthest, 0)};
}

}  // namespace

void TiledParser::read_layers(const TiledElement& holder, std::size_t parent, int depth) {
    if (depth > limits::file_nesting) {
        holder.fail(fmt::format("groups are nested over {} deep, which is the limit", limits::file_nesting));
    }
    int z = 0;
    for (const TiledElement& element : holder.children("", "layers")) {
        const std::optional<MapLayer::Kind> kind = kind_of_layer(element);
        if (!kind) {
            continue;
        }
        if (file_.layers.size() == limits::map_layers) {
            element.fail(fmt::format("the map has over {} layers, which is the limit", limits::map_layers));
        }
        MapFile::Layer& layer = file_.layers.emplace_back();
        MapLayer& about = layer.layer;
        about.kind = *kind;
        about.id = static_cast<int>(element.integer("id", 0, INT32_MAX, 0));
        about.name = element.text("name");
        about.path = parent == no_index ? about.name : file_.layers[parent].layer.path + '/' + about.name;
        if (constexpr std::size_t longest = 1 << 14; about.path.size() > longest) {
            element.fail(fmt::format("the layer's name, with those of its groups, is over {} bytes long", longest));
        }
        about.type = element.text("class");
        read_tiled_properties(element, about.properties);
        layer.parent = parent;
        layer.options.z = static_cast<float>(z++);
        read_style(element, layer);

        if (*kind == MapLayer::Kind::tiles) {
            read_patches(element, layer);
        } else if (*kind == MapLayer::Kind::objects) {
            layer.options.sort_by_y = element.choice("draworder", {"topdown", "index"}) == 0;
            for (const TiledElement& object : element.children("object", "objects")) {
                layer.objects.push_back(read_object(object, file_.numbering));
            }
        } else if (*kind == MapLayer::Kind::image) {
            layer.picture = read_picture(element);
            layer.repeats = {element.flag("repeatx", false), element.flag("repeaty", false)};
            // Before there were offsets, an image layer was placed in pixels.
            layer.options.position = element.pair("offsetx", "offsety", element.pair("x", "y"));
        } else {
            read_layers(element, file_.layers.size() - 1, depth + 1);
        }
    }
}

void TiledParser::read_style(const TiledElement& element, MapFile::Layer& layer) {
    NodeOptions& options = layer.options;
    options.id = layer.layer.name;
    options.position = element.pair("offsetx", "offsety");
    options.visible = element.flag("visible", true);
    options.color = element.color("tintcolor").value_or(Color{});
    options.color.a =
        static_cast<std::uint8_t>(std::lround(options.color.a * std::clamp(element.number("opacity", 1), 0.0, 1.0)));
    options.scroll.factor = element.pair("parallaxx", "parallaxy", {1, 1});

    const std::string mode = element.text("mode", "normal");
    constexpr std::array blends{Blend::normal, Blend::add, Blend::multiply, Blend::screen};
    if (const auto index = std::ranges::find(blends, mode, [](Blend blend) { return name_of(blend); }) - blends.begin();
        index != std::ssize(blends)) {
        options.blend = blends[index];
    } else {
        warnings_.push_back(fmt::format("{}: the layer {} has the blend mode {}, and is drawn as normal",
                                        utf8_of(file_.path), in_quotes(layer.layer.name), in_quotes(mode)));
    }
}

void TiledParser::read_patches(const TiledElement& element, MapFile::Layer& layer) {
    const std::optional<TiledElement> data = element.xml() != nullptr ? element.child("data") : element;
    if (!data) {
        return;
    }
    const glm::ivec2 layer_at = read_first_cell(element);
    ByChunk<bool> touched;
    std::size_t listed = 0;
    std::size_t charged = 0;
    // A layer costs the larger of two counts: the cells that it lists, and the cells of the chunks that they fall in.
    const auto charge = [&](const TiledElement& holder) {
        const std::size_t cost = std::max(listed, touched.size() * chunk_area);
        cells_ += cost - std::exchange(charged, cost);
        if (cells_ > limits::map_cells) {
            holder.fail(fmt::format("the layers have over {} cells in all, which is the limit", limits::map_cells));
        }
    };
    const auto add_patch = [&](const TiledElement& sized, const TiledElement& holder, glm::ivec2 at) {
        const glm::ivec2 whole = file_.map.size;
        const Rect cells{
            at,
            {sized.integer("width", 0, farthest_cell, whole.x), sized.integer("height", 0, farthest_cell, whole.y)}};
        if (area_of(cells.size) == 0) {
            return;
        }
        listed += area_of(cells.size);
        charge(sized);
        ChunkRange{chunk_of(at), chunk_of(cells.end() - 1)}.for_each([&](glm::ivec2 chunk) {
            touched.emplace(chunk, true);
            charge(sized);
        });
        layer.patches.push_back({cells, read_tiled_cells(*data, holder, area_of(cells.size))});
    };

    const std::vector<TiledElement> chunks = data->children("chunk", "chunks");
    for (const TiledElement& chunk : chunks) {
        add_patch(chunk, chunk, layer_at + read_first_cell(chunk));
    }
    const bool has_own =
        data->xml() != nullptr ? !trimmed(data->xml()->text()).empty() || data->child("tile") : data->has("data");
    if (chunks.empty() && (has_own || !file_.map.infinite)) {
        add_patch(element, *data, layer_at);
    }
}

}  // namespace batchwork
