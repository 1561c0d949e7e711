#include "formats/scene_nodes.hpp"

#include <fmt/core.h>

#include <glm/trigonometric.hpp>

#include "batchwork/limits.hpp"

namespace batchwork {
namespace {

NodeOptions read_node_options(const Json& node) {
    const auto one_or_two = [](const Json& value) {
        return value.is_number() ? glm::dvec2{value.number()} : value.pair();
    };
    NodeOptions options;
    node.read("id", options.id, read_label);
    node.read("position", options.position, &Json::pair);
    node.read("rotation", options.rotation, [](const Json& degrees) { return glm::radians(degrees.number()); });
    node.read("scale", options.scale, one_or_two);
    node.read("anchor", options.anchor, one_or_two);
    node.read("color", options.color, &Json::color);
    node.read("blend", options.blend, read_blend);
    node.read("z", options.z, &Json::number);
    node.read("layer", options.layer, [](const Json& layer) { return static_cast<int>(layer.integer(-INT32_MAX)); });
    node.read("visible", options.visible, &Json::flag);
    return options;
}

void read_node(const Json& node, Scene& scene, Node parent, int depth, const Reading& reading) {
    if (depth > limits::file_nesting) {
        node.fail(fmt::format("nodes are nested over {} deep, which is the limit", limits::file_nesting));
    }
    node.expect_keys({"id", "image", "position", "rotation", "scale", "anchor", "color", "blend", "z", "layer",
                      "visible", "static", "cache", "children"});
    for (const std::string_view key : {"text", "rect", "map", "clip"}) {
        if (const std::optional<Json> unsupported = node.find(key)) {
            unsupported->fail("this release cannot draw that");
        }
    }
    const Node added = scene.add_group(parent, read_node_options(node));
    if (const std::optional<Json> image = node.find("image")) {
        scene.set_image(added, reading.image_named(*image));
    }
    for (const Json& child : node.items("children")) {
        read_node(child, scene, added, depth + 1, reading);
    }
}

}  // namespace

void read_nodes(std::span<const Json> nodes, Scene& scene, const std::filesystem::path& /*folder*/, Reading& reading) {
    for (const Json& node : nodes) {
        read_node(node, scene, scene.root(), 1, reading);
    }
}

}  // namespace batchwork
