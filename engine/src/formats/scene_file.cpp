#include "formats/scene_file.hpp"

#include <fmt/core.h>

#include "batchwork/limits.hpp"
#include "formats/font_file.hpp"
#include "formats/scene_atlas.hpp"
#include "formats/scene_nodes.hpp"

namespace batchwork {
namespace {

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

void read_font_entry(const Json& entry, Filter filter, const std::filesystem::path& folder, Reading& reading) {
    entry.expect_keys({"id", "file", "size", "filter", "tags"});
    FontOptions options{.filter = filter, .name = read_label(entry.find("id").value_or(entry.at("file")))};
    entry.read("size", options.size, [](const Json& size) {
        if (size.number() < 1 || size.number() > limits::font_size) {
            size.mistyped(fmt::format("from 1 to {}", limits::font_size));
        }
        return size.number();
    });
    entry.read("filter", options.filter, read_filter);
    entry.read("tags", options.tags, read_tags);
    const std::filesystem::path file = reading.file_named(folder, entry.at("file"));
    reading.add_font(options.name, read_font(reading.document.images, file, options, reading.sources), entry);
}

void read_screen(const Json& entry, const View& view, const std::filesystem::path& folder, Reading& reading) {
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
    read_nodes(entry.items("nodes"), screen.scene, folder, reading);
}

}  // namespace

void read_scene_file(const Json& root, const std::filesystem::path& folder, Reading& reading) {
    if (const std::optional<Json> version = root.find("version")) {
        check_version(*version);
    }
    root.expect_keys({"version", "size", "background", "filter", "atlas", "images", "fonts", "screens"});
    View view;
    Filter filter = Filter::linear;
    root.read("size", view.size, &Json::size);
    root.read("background", view.background, &Json::color);
    root.read("filter", filter, read_filter);
    if (const std::optional<Json> atlas = root.find("atlas")) {
        read_atlas(*atlas, folder, reading);
    }

    std::vector<ImageRequest> images;
    for (const Json& image : root.items("images")) {
        images.push_back(read_image(image, filter, folder, reading));
    }
    reading.add_images(std::move(images));
    for (const Json& font : root.items("fonts")) {
        read_font_entry(font, filter, folder, reading);
    }
    for (const Json& screen : root.at("screens").items()) {
        read_screen(screen, view, folder, reading);
    }
}

}  // namespace batchwork
