#include "formats/scene_file/scene_nodes.hpp"

#include <fmt/format.h>

#include <glm/trigonometric.hpp>

#include "batchwork/limits.hpp"
#include "formats/scene_file/scene_figures.hpp"
#include "formats/tiled/tiled_input.hpp"

namespace batchwork {
namespace {

glm::dvec2 read_one_or_two(const Json& value) {
    return value.is_number() ? glm::dvec2{value.number()} : value.pair();
}

double read_radians(const Json& degrees) {
    return glm::radians(degrees.number());
}

}  // namespace

void NodeReader::add(const Json& node, Scene& scene, Node parent, int depth) const {
    if (depth > limits::file_nesting) {
        node.fail(fmt::format("nodes are nested over {} deep, which is the limit", limits::file_nesting));
    }
    for (const std::string_view key : {"opacity", "alpha", "tint"}) {
        if (node.find(key)) {
            node.warn(key,
                      [&] { return fmt::format(R"(unknown key "{}"; did you mean "color", as #rrggbbaa?)", key); });
        }
    }
    node.expect_keys({"id",      "image",  "position", "rotation",  "scale", "anchor",    "color",   "blend",
                      "z",       "layer",  "visible",  "children",  "clip",  "material",  "scroll",  "scrollOrigin",
                      "sortByY", "static", "cache",    "text",      "font",  "width",     "align",   "lineSpacing",
                      "rect",    "line",   "circle",   "polygon",   "crop",  "nineSlice", "borders", "repeat",
                      "offset",  "mesh",   "barrier",  "animation", "speed", "instances", "map"});
    const Node added = add_alone(node, scene, parent);
    if (const std::optional<Json> name = node.find("animation")) {
        const Animation& animation = reading.animation_named(*name);
        double speed = 1;
        node.read("speed", speed, &Json::number);
        name->with_location([&] { scene.play(added, animation, speed); });
    }
    for (const Json& child : node.items("children")) {
        add(child, scene, added, depth + 1);
    }
}

Node NodeReader::add_alone(const Json& node, Scene& scene, Node parent) const {
    const NodeOptions options = options_of(node);
    if (std::optional<Figure> figure = read_figure(node, reading)) {
        return node.with_location([&] { return scene.add(parent, std::move(*figure), options); });
    }
    if (const std::optional<Json> map = node.find("map")) {
        return add_map_file(*map, scene, parent, options, folder, reading);
    }
    if (node.find("instances")) {
        const Instances instances = instances_of(node);
        return node.with_location([&] { return scene.add(parent, instances, options); });
    }
    const Image image = node.find("image") ? reading.image_named(node.at("image")) : Image{};
    if (!image && !node.find("animation") && !options.cache && (options.material || options.blend != Blend::normal)) {
        node.warn("uninherited",
                  [] { return R"("blend" and "material" are not inherited, so they do nothing on a group)"; });
    }
    return node.with_location(
        [&] { return image ? scene.add_sprite(parent, image, options) : scene.add_group(parent, options); });
}

NodeOptions NodeReader::options_of(const Json& node) const {
    NodeOptions options;
    node.read("id", options.id, read_label);
    node.read("position", options.position, &Json::pair);
    node.read("rotation", options.rotation, read_radians);
    node.read("scale", options.scale, read_one_or_two);
    node.read("anchor", options.anchor, [&](const Json& anchor) {
        if (!anchor.is_text()) {
            return glm::vec2{read_one_or_two(anchor)};
        }
        anchor.choice({"pivot"});
        const Image image = node.find("animation") ? reading.animation_named(node.at("animation")).frames.front().image
                                                   : reading.image_named(node.at("image"));
        return reading.document.images.options(image).pivot.value_or(glm::vec2{0, 0});
    });
    node.read("color", options.color, &Json::color);
    node.read("blend", options.blend, read_blend);
    node.read("z", options.z, &Json::number);
    node.read("layer", options.layer, [](const Json& layer) { return static_cast<int>(layer.integer(-INT32_MAX)); });
    node.read("visible", options.visible, &Json::flag);
    node.read("material", options.material, [&](const Json& material) { return materials.material_in(material); });
    node.read("clip", options.clip, read_box);
    node.read("scroll", options.scroll.factor, read_one_or_two);
    node.read("scrollOrigin", options.scroll.origin, &Json::pair);
    node.read("sortByY", options.sort_by_y, &Json::flag);
    node.read("static", options.is_static, &Json::flag);
    node.read("cache", options.cache, &Json::flag);
    return options;
}

Instances NodeReader::instances_of(const Json& node) const {
    const std::vector<Json> entries = node.items("instances");
    Instances instances{reading.document.images, reading.image_named(node.at("image")), entries.size()};
    for (std::size_t i = 0; i < entries.size(); ++i) {
        const Json& entry = entries[i];
        if (entry.is_array()) {
            instances.positions(i, 1)[0] = entry.pair();
            continue;
        }
        entry.expect_keys({"position", "rotation", "scale", "color", "image"});
        entry.read("position", instances.positions(i, 1)[0], &Json::pair);
        entry.read("rotation", instances.rotations(i, 1)[0], read_radians);
        entry.read("scale", instances.scales(i, 1)[0], read_one_or_two);
        entry.read("color", instances.colors(i, 1)[0], &Json::color);
        entry.read("image", instances.images(i, 1)[0], [&](const Json& name) { return reading.image_named(name); });
    }
    return instances;
}

}  // namespace batchwork
