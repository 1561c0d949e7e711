#include "formats/scene_file.hpp"

#include <fmt/core.h>

#include <glm/trigonometric.hpp>

#include "batchwork/error.hpp"
#include "batchwork/limits.hpp"

namespace batchwork {
namespace {

AtlasOptions read_atlas(const Json& atlas) {
    atlas.expect_keys(
        {"pageSize", "gutter", "exactSize", "powerOfTwo", "rotate", "mipmaps", "apart", "maxResidentBytes"});
    const auto from = [](std::int64_t least, std::int64_t most) {
        return [=](const Json& value) { return value.integer(least, most); };
    };
    AtlasOptions options;
    atlas.read("pageSize", options.page_size, from(limits::smallest_page, limits::side));
    atlas.read("gutter", options.gutter, from(0, limits::gutter));
    atlas.read("exactSize", options.exact_size, &Json::flag);
    atlas.read("powerOfTwo", options.power_of_two, &Json::flag);
    atlas.read("rotate", options.rotate, &Json::flag);
    atlas.read("mipmaps", options.mipmaps, from(0, limits::mipmaps));
    atlas.read("maxResidentBytes", options.max_resident_bytes, from(0, std::int64_t{1} << 48));
    for (const Json& group : atlas.items("apart")) {
        options.apart.emplace_back(group.text());
    }
    try {
        validate({.atlas = options});
    } catch (const Error& error) {
        atlas.fail(error.what());
    }
    return options;
}

ImageRequest read_image(const Json& image, Filter filter, const std::filesystem::path& folder, Reading& reading) {
    image.expect_keys({"id", "file", "size", "color", "tags", "filter"});
    const std::optional<Json> file = image.find("file");
    ImageRequest request{
        .options = {.name = read_label(file && !image.find("id") ? *file : image.at("id")), .filter = filter},
        .origin = image};
    image.read("tags", request.options.tags, read_tags);
    image.read("filter", request.options.filter, read_filter);
    if (file.has_value() == image.find("size").has_value()) {
        image.fail(R"(needs either "file" or "size", and not both)");
    }
    if (file) {
        request.file = reading.file_named(folder, *file);
    } else {
        Color color;
        image.read("color", color, &Json::color);
        request.size = image.at("size").size();
        request.draw = [color](glm::ivec2 size) { return Bitmap{size, color}; };
    }
    return request;
}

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

void read_screen(const Json& entry, const View& view, Reading& reading) {
    entry.expect_keys({"id", "camera", "weight", "nodes"});
    std::string id = fmt::format("{}", reading.document.screens.size() + 1);
    entry.read("id", id, read_label);
    Screen& screen = reading.add_screen(id, entry);
    screen.view = view;
    entry.read("weight", screen.weight, &Json::positive_number);
    if (const std::optional<Json> camera = entry.find("camera")) {
        camera->expect_keys({"center", "zoom"});
        camera->read("center", screen.view.camera.center, &Json::pair);
        camera->read("zoom", screen.view.camera.zoom, &Json::positive_number);
    }
    for (const Json& node : entry.items("nodes")) {
        read_node(node, screen.scene, screen.scene.root(), 1, reading);
    }
}

}  // namespace

void read_scene_file(const Json& root, const std::filesystem::path& folder, Reading& reading) {
    if (const std::optional<Json> version = root.find("version")) {
        check_version(*version);
    }
    root.expect_keys({"version", "size", "background", "filter", "atlas", "images", "screens"});
    View view;
    Filter filter = Filter::linear;
    root.read("size", view.size, &Json::size);
    root.read("background", view.background, &Json::color);
    root.read("filter", filter, read_filter);
    root.read("atlas", reading.document.atlas, read_atlas);

    std::vector<ImageRequest> images;
    for (const Json& image : root.items("images")) {
        images.push_back(read_image(image, filter, folder, reading));
    }
    reading.add_images(std::move(images));
    for (const Json& screen : root.at("screens").items()) {
        read_screen(screen, view, reading);
    }
}

}  // namespace batchwork
