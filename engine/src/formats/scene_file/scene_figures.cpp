#include "formats/scene_file/scene_figures.hpp"

#include <utility>

#include <fmt/format.h>

namespace batchwork {
namespace {

Text read_text(const Json& node, const DocumentReader& reading) {
    // A file with one font need not name it.
    const auto& fonts = reading.document.fonts;
    Text text{read_label(node.at("text")),
              fonts.size() == 1 && !node.find("font") ? fonts.begin()->second : reading.font_named(node.at("font"))};
    node.read("width", text.style.width, &Json::number);
    node.read("align", text.style.align, [](const Json& name) { return name.choice({"left", "center", "right"}); });
    node.read("lineSpacing", text.style.line_spacing, &Json::number);
    return text;
}

Mesh read_mesh(const Json& entry, Image image) {
    entry.expect_keys({"vertices", "indices"});
    Mesh mesh{image, {}};
    for (const Json& vertex : entry.at("vertices").items()) {
        const glm::vec4 both =
            !image && vertex.items().size() == 2 ? glm::vec4{vertex.pair(), 0, 0} : read_four(vertex);
        mesh.vertices.push_back({{both.x, both.y}, {both.z, both.w}});
    }
    for (const Json& index : entry.items("indices")) {
        mesh.indices.push_back(index.integer(0));
    }
    return mesh;
}

Figure read_image_figure(const Json& node, std::string_view key, Image image) {
    if (key == "crop") {
        return Crop{image, read_box(node.at(key))};
    }
    if (key == "repeat") {
        Repeat repeat{image, node.at(key).pair()};
        node.read("offset", repeat.offset, &Json::pair);
        return repeat;
    }
    NineSlice slice{image, node.at(key).pair()};
    node.read("borders", slice.borders, [](const Json& borders) {
        return borders.is_number() ? glm::vec4(borders.number()) : read_four(borders);
    });
    return slice;
}

Figure read_shape(const Json& node, std::string_view key) {
    const Json value = node.at(key);
    if (key == "rect") {
        return Rectangle{value.pair()};
    }
    if (key == "circle") {
        return Circle{static_cast<float>(value.number())};
    }
    if (key == "line") {
        const glm::vec4 ends = read_four(value);
        Line line{{ends.x, ends.y}, {ends.z, ends.w}};
        node.read("width", line.width, &Json::number);
        return line;
    }
    Polygon polygon;
    for (const Json& point : value.items()) {
        polygon.points.emplace_back(point.pair());
    }
    return polygon;
}

}  // namespace

Box read_box(const Json& value) {
    const glm::vec4 box = read_four(value);
    return {{box.x, box.y}, {box.z, box.w}};
}

std::optional<Figure> read_figure(const Json& node, const DocumentReader& reading) {
    std::string_view key;
    for (const std::string_view next : {"text", "rect", "line", "circle", "polygon", "crop", "nineSlice", "repeat",
                                        "mesh", "barrier", "animation", "instances", "map"}) {
        if (node.find(next) && !std::exchange(key, next).empty()) {
            node.fail(fmt::format("shows two things at once; make \"{}\" a node of its own", next));
        }
    }
    const std::optional<Json> image = node.find("image");
    if (key == "crop" || key == "nineSlice" || key == "repeat") {
        return read_image_figure(node, key, reading.image_named(node.at("image")));
    }
    if (key == "mesh") {
        return read_mesh(node.at(key), image ? reading.image_named(*image) : Image{});
    }
    if (key.empty() || key == "animation" || key == "instances") {
        return std::nullopt;
    }
    if (image) {
        node.fail(fmt::format("has both \"image\" and \"{}\"; make one a node of its own", key));
    }
    if (key == "barrier" || key == "map") {
        return key == "barrier" && node.at(key).flag()
                   ? std::optional<Figure>{Callback{[](const Callback::Context&) {}}}
                   : std::nullopt;
    }
    return key == "text" ? read_text(node, reading) : read_shape(node, key);
}

}  // namespace batchwork
