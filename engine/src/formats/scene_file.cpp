#include "formats/scene_file.hpp"

#include <fmt/core.h>

#include "formats/scene_assets.hpp"
#include "formats/scene_atlas.hpp"
#include "formats/scene_nodes.hpp"
#include "formats/scene_recording.hpp"

namespace batchwork {
namespace {

void read_screen(const Json& entry, const View& view, const std::filesystem::path& folder, Reading& reading) {
    entry.expect_keys({"id", "camera", "weight", "recording", "nodes"});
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
    if (const std::optional<Json> recording = entry.find("recording")) {
        read_recording(*recording, screen, reading);
    }
    read_nodes(entry.items("nodes"), screen.scene, folder, reading);
}

}  // namespace

void read_scene_file(const Json& root, const std::filesystem::path& folder, Reading& reading) {
    if (const std::optional<Json> version = root.find("version")) {
        check_version(*version);
    }
    root.expect_keys({"version", "size", "background", "filter", "atlas", "images", "sheets", "fonts", "screens"});
    View view;
    Filter filter = Filter::linear;
    root.read("size", view.size, &Json::size);
    root.read("background", view.background, &Json::color);
    root.read("filter", filter, read_filter);
    if (const std::optional<Json> atlas = root.find("atlas")) {
        read_atlas(*atlas, folder, reading);
    }
    read_assets(root, filter, folder, reading);
    for (const Json& screen : root.at("screens").items()) {
        read_screen(screen, view, folder, reading);
    }
}

}  // namespace batchwork
