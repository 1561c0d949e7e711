// Tiled's objects, templates and custom properties.

#include <algorithm>
#include <glm/trigonometric.hpp>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "batchwork/limits.hpp"
#include "formats/tiled/tiled_parser.hpp"

namespace batchwork {
namespace {

/// Bounds the depth of classes too.
std::string prefix_of_members(const TiledElement& element, const std::string& name) {
    if (name.size() > longest_tiled_name) {
        element.fail(
            fmt::format("the property's name, with those around it, is over {} bytes long", longest_tiled_name));
    }
    return name + '.';
}

void add_json_property(const Json& value, const std::string& name, Properties& properties) {
    if (value.is_object()) {
        const std::string prefix = prefix_of_members(TiledElement{value}, name);
        for (const auto& [member, inner] : value.members()) {
            add_json_property(inner, prefix + std::string{member}, properties);
        }
    } else if (value.is_flag()) {
        properties.values[name] = value.flag();
    } else if (value.is_number()) {
        properties.values[name] = value.number();
    } else if (value.is_text()) {
        properties.values[name] = std::string{value.text()};
    }
}

void add_properties(const TiledElement& holder, const std::string& prefix, Properties& properties);

void add_property(const TiledElement& element, const std::string& name, Properties& properties) {
    const std::string type = element.text("type");
    if (type == "color") {
        properties.values[name] = element.color("value").value_or(transparent);
    } else if (type == "list") {
        int index = 0;
        const std::string prefix = prefix_of_members(element, name);
        for (const TiledElement& item : element.children("item", "value")) {
            add_property(item, prefix + std::to_string(index++), properties);
        }
    } else if (const Json* json = element.json()) {
        if (const std::optional<Json> value = json->find("value")) {
            add_json_property(*value, name, properties);
        }
    } else if (type == "class") {
        add_properties(element, prefix_of_members(element, name), properties);
    } else if (type == "bool") {
        properties.values[name] = element.flag("value", false);
    } else if (type == "int" || type == "float" || type == "object") {
        properties.values[name] = element.text("value").empty() ? 0.0 : element.number("value", 0);
    } else {
        properties.values[name] = element.text("value", valid_utf8(element.xml()->text()));
    }
}

void add_properties(const TiledElement& holder, const std::string& prefix, Properties& properties) {
    const std::optional<TiledElement> list = holder.child("properties");
    if (list && list->json() != nullptr && list->json()->is_object()) {
        read_plain_properties(*list->json(), properties);
    } else if (list) {
        for (const TiledElement& element :
             (list->xml() != nullptr ? *list : holder).children("property", "properties")) {
            add_property(element, prefix + element.text("name"), properties);
        }
    }
}

std::vector<glm::vec2> read_outline(const TiledElement& outline) {
    std::vector<glm::vec2> points;
    if (const Json* json = outline.json()) {
        std::ranges::transform(json->items(), std::back_inserter(points),
                               [](const Json& point) { return TiledElement{point}.pair("x", "y"); });
        return points;
    }
    const std::optional<std::vector<double>> numbers = parse_numbers(outline.xml()->at("points"));
    if (!numbers || numbers->size() % 2 != 0) {
        outline.fail_wrong_type("points", R"(pairs of numbers, such as "0,0 16,8")");
    }
    for (std::size_t i = 0; i < numbers->size(); i += 2) {
        points.emplace_back((*numbers)[i], (*numbers)[i + 1]);
    }
    return points;
}

void read_object_shape(const TiledElement& element, MapObject& object) {
    using Shape = MapObject::Shape;
    for (const auto& [name, shape] :
         {std::pair{"ellipse", Shape::ellipse}, {"capsule", Shape::capsule}, {"point", Shape::point}}) {
        if (element.xml() != nullptr ? element.child(name).has_value() : element.flag(name, false)) {
            object.shape = shape;
        }
    }
    for (const auto& [name, shape] : {std::pair{"polygon", Shape::polygon}, {"polyline", Shape::polyline}}) {
        if (const std::optional<TiledElement> outline = element.child(name)) {
            object.shape = shape;
            object.points = read_outline(*outline);
        }
    }
    if (const std::optional<TiledElement> text = element.child("text")) {
        object.shape = Shape::text;
        object.text = text->xml() != nullptr ? valid_utf8(text->xml()->text()) : text->text("text");
    }
}

}  // namespace

void read_tiled_properties(const TiledElement& holder, Properties& properties) {
    add_properties(holder, "", properties);
}

void read_plain_properties(const Json& values, Properties& properties) {
    for (const auto& [name, value] : values.members()) {
        add_json_property(value, std::string{name}, properties);
    }
}

std::string read_tiled_class(const TiledElement& element, std::string_view absent) {
    const std::string_view key = element.has("class") ? "class" : "type";
    std::string name = element.text(key);
    if (name.size() > longest_tiled_name) {
        element.fail_wrong_type(key, fmt::format("at most {} bytes long", longest_tiled_name));
    }
    return name.empty() ? std::string{absent} : name;
}

const TiledParser::Template& TiledParser::template_of(const TiledElement& element) {
    const std::filesystem::path file = file_named(element, "template");
    const std::filesystem::path key = file.lexically_normal();
    if (!templates_.contains(key)) {
        within(file, TiledText::Kind::object_template, element, [&](const TiledElement& root, std::size_t bytes) {
            MapFile::Numbering numbering;
            if (const std::optional<TiledElement> tileset = root.child("tileset")) {
                numbering[tileset->integer("firstgid", 1, ~flip::all, 1)] = read_tileset(*tileset);
            }
            const std::optional<TiledElement> object = root.child("object");
            if (!object) {
                root.fail("the template has no object");
            }
            Template made{read_object(*object, numbering), bytes};
            made.bytes += object->has("template") ? template_of(*object).bytes : 0;
            templates_[key] = std::move(made);
        });
    }
    return templates_[key];
}

MapFile::Object TiledParser::read_object(const TiledElement& element, const MapFile::Numbering& numbering) {
    MapFile::Object made;
    if (element.has("template")) {
        const Template& base = template_of(element);
        copied_bytes_ += base.bytes;
        if (copied_bytes_ > limits::file_bytes / 4) {
            element.fail(fmt::format("the objects take over {} bytes from their templates, which is the limit",
                                     limits::file_bytes / 4));
        }
        made = base.object;
    }
    MapObject& object = made.object;
    object.id = static_cast<int>(element.integer("id", 0, INT32_MAX, 0));
    object.name = element.text("name", object.name);
    object.type = read_tiled_class(element, object.type);
    object.position = element.pair("x", "y");
    object.size = element.pair("width", "height", object.size);
    if (element.has("rotation")) {
        object.rotation = static_cast<float>(glm::radians(element.number("rotation", 0)));
    }
    object.opacity = static_cast<float>(std::clamp(element.number("opacity", object.opacity), 0.0, 1.0));
    object.visible = element.flag("visible", object.visible);
    read_object_shape(element, object);
    read_tiled_properties(element, object.properties);
    if (const auto gid = static_cast<std::uint32_t>(element.integer("gid", 0, UINT32_MAX, 0));
        (gid & ~flip::all) != 0) {
        object.shape = MapObject::Shape::tile;
        object.tile = gid & flip::all;
        made.tile = tile_numbered(numbering, gid);
    }
    return made;
}

}  // namespace batchwork
