#include "formats/scene_file/scene_file.hpp"

#include <fmt/format.h>

#include <glm/trigonometric.hpp>

#include "base/access.hpp"
#include "batchwork/limits.hpp"
#include "batchwork/recording.hpp"
#include "formats/capture/saved_pass.hpp"
#include "formats/capture/scene_recording.hpp"
#include "formats/scene_file/scene_assets.hpp"
#include "formats/scene_file/scene_atlas.hpp"
#include "formats/scene_file/scene_nodes.hpp"
#include "frame/recording_state.hpp"
#include "image/image_store.hpp"

namespace batchwork {
namespace {

Viewport read_viewport(const Json& value) {
    value.numbers(4);
    const std::vector<Json> parts = value.items();
    const auto part = [&](std::size_t index, int least) { return parts[index].integer(least, limits::side); };
    return {{part(0, -limits::side), part(1, -limits::side)}, {part(2, 0), part(3, 0)}};
}

/// The keys that a screen shares with its insets.
void read_view(const Json& entry, View& view) {
    if (const std::optional<Json> camera = entry.find("camera")) {
        camera->expect_keys({"center", "zoom", "rotation"});
        camera->read("center", view.camera.center, &Json::pair);
        camera->read("zoom", view.camera.zoom, &Json::positive_number);
        camera->read("rotation", view.camera.rotation,
                     [](const Json& degrees) { return glm::radians(degrees.number()); });
    }
    entry.read("viewport", view.viewport, read_viewport);
    entry.read("background", view.background, [](const Json& value) {
        return value.is_flag() && !value.flag() ? std::nullopt : std::optional{value.color()};
    });
    entry.read("snap", view.snap_to_pixels, &Json::flag);
    entry.read("layers", view.layers, [](const Json& range) {
        range.pair();
        return glm::ivec2{range.items()[0].integer(), range.items()[1].integer()};
    });
}

void read_screen(const Json& entry, const View& common, const NodeReader& nodes) {
    entry.expect_keys({"id", "camera", "weight", "nodes", "viewport", "background", "snap", "layers", "letterbox",
                       "wholeScale", "insets", "recording"});
    std::string id = fmt::format("{}", nodes.reading.document.screens.size() + 1);
    entry.read("id", id, read_label);
    Screen& screen = nodes.reading.add_screen(id, entry);
    entry.read("weight", screen.weight, &Json::positive_number);
    View& view = screen.view = common;
    if (const std::optional<Json> logical = entry.find("letterbox")) {
        bool whole = false;
        entry.read("wholeScale", whole, &Json::flag);
        screen.letterbox = {logical->size(), whole ? Scaling::whole : Scaling::any};
        view = letterbox(common.size, screen.letterbox->size, screen.letterbox->scaling);
        view.background = common.background;
    }
    read_view(entry, view);
    for (const Json& inset : entry.items("insets")) {
        inset.expect_keys({"viewport", "camera", "background", "snap", "layers"});
        inset.at("viewport");
        read_view(inset, view.insets.emplace_back());
    }
    if (const std::optional<Json> recording = entry.find("recording")) {
        read_recording(*recording, screen, nodes.reading);
    }
    for (const Json& node : entry.items("nodes")) {
        nodes.add(node, screen.scene, screen.scene.root());
    }
}

void read_animation(const Json& entry, DocumentReader& reading) {
    entry.expect_keys({"id", "frames", "fps", "loop"});
    Animation animation;
    double frames_per_second = 12;
    entry.read("fps", frames_per_second, &Json::positive_number);
    entry.read("loop", animation.loop, &Json::flag);
    for (const Json& frame : entry.at("frames").items()) {
        animation.frames.push_back({reading.image_named(frame), 1 / frames_per_second});
    }
    if (animation.frames.empty()) {
        entry.fail("has no frames");
    }
    if (const std::string id = read_label(entry.at("id"));
        !reading.document.animations.emplace(id, std::move(animation)).second) {
        entry.fail(fmt::format("there are two animations named \"{}\"", id));
    }
}

/// Appends the passes that draw a recording into a render target, without caches.
void add_target_passes(const Recording& recording, Image target, PassList& passes) {
    const RecordingState& recorded = *Access::impl(recording);
    const PassList effects = recorded.offscreen_passes_under(Batching::off);
    const auto pass = std::make_shared<Pass>(recorded.plain());
    pass->target = target;
    pass->nested_passes = effects.size();
    passes.insert(passes.end(), effects.begin(), effects.end());
    passes.push_back(pass);
}

/// For each image that names a "screen", records that screen as the image's content.
void record_targets(const Json& root, DocumentReader& reading) {
    Document& document = reading.document;
    for (const Json& entry : root.items("images")) {
        if (const std::optional<Json> name = entry.find("screen")) {
            const std::string id = read_label(*name);
            const Screen& screen = *name->with_location([&] { return &document.screen(id); });
            const Image target = reading.image_named(entry.at("id"));
            View view = screen.view;
            view.size = document.images.size(target);
            if (screen.letterbox) {
                const View fitted = letterbox(view.size, screen.letterbox->size, screen.letterbox->scaling);
                view.viewport = fitted.viewport;
                view.pixel_ratio = fitted.pixel_ratio;
            }
            add_target_passes(Recording{screen.scene, view}, target, Access::impl(document.images)->target_passes);
        }
    }
}

}  // namespace

void read_scene_file(const Json& root, const std::filesystem::path& folder, DocumentReader& reading) {
    if (const std::optional<Json> version = root.find("version")) {
        check_version(*version, capture_version);
        reading.scene_version = version->integer();
    }
    root.expect_keys({"version", "size", "background", "filter", "atlas", "images", "sheets", "fonts", "animations",
                      "shaders", "materials", "screens"});
    View view;
    Filter filter = Filter::linear;
    root.read("size", view.size, &Json::size);
    root.read("background", view.background, &Json::color);
    root.read("filter", filter, read_filter);
    if (const std::optional<Json> atlas = root.find("atlas")) {
        read_atlas(*atlas, folder, reading);
    }
    read_assets(root, filter, folder, reading);
    for (const Json& animation : root.items("animations")) {
        read_animation(animation, reading);
    }
    const MaterialLibrary materials{root, folder, reading};
    for (const Json& screen : root.at("screens").items()) {
        read_screen(screen, view, {folder, reading, materials});
    }
    record_targets(root, reading);
}

}  // namespace batchwork
