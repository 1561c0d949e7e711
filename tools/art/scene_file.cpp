#include "scene_file.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <fstream>
#include <stdexcept>
#include <vector>

namespace art {
namespace {

using Lines = std::vector<std::string>;

std::string json_list(const Lines& items) {
    return fmt::format("[\n{}\n]", fmt::join(items, ",\n"));
}

std::string json_pair(Point p) {
    const Point rounded = glm::round(p * 100.0f) / 100.0f;
    return fmt::format("[{:g},{:g}]", rounded.x, rounded.y);
}

/// The keys of a sprite's node, less those that have their default value.
std::string sprite_keys(const Sprite& sprite) {
    std::string keys = fmt::format(R"("image":"{}","position":{})", sprite.image, json_pair(sprite.position));
    if (sprite.anchor != Point{0, 0}) {
        keys += R"(,"anchor":)" + json_pair(sprite.anchor);
    }
    if (sprite.scale != Point{1, 1}) {
        keys += R"(,"scale":)" + json_pair(sprite.scale);
    }
    if (sprite.degrees != 0) {
        keys += fmt::format(R"(,"rotation":{:.0f})", sprite.degrees);
    }
    if (const Color color = sprite.color; color != white) {
        keys += fmt::format(R"(,"color":"#{:02x}{:02x}{:02x}{:02x}")", to_byte(color.r), to_byte(color.g),
                            to_byte(color.b), to_byte(color.a));
    }
    if (sprite.additive) {
        keys += R"(,"blend":"add")";
    }
    if (sprite.z != 0) {
        keys += fmt::format(R"(,"z":{:g})", sprite.z);
    }
    return keys;
}

/// `movers` counts the screen's moving nodes, which makes their ids unique.
std::string group_node(const Layer& layer, const Gallery& gallery, int& movers) {
    Lines nodes;
    for (const Sprite& sprite : layer.sprites) {
        if (std::ranges::count(gallery.pictures(), sprite.image, &Picture::id) != 1) {
            throw std::runtime_error(fmt::format("there must be exactly one picture named '{}'", sprite.image));
        }
        const std::string id = sprite.motion.empty() ? "" : fmt::format(R"("id":"{}-{}",)", sprite.motion, ++movers);
        nodes.push_back(fmt::format("{{{}{}}}", id, sprite_keys(sprite)));
        if (sprite.goal) {
            nodes.push_back(fmt::format(R"({{"id":"goal-{}","position":{}}})", movers, json_pair(*sprite.goal)));
        }
    }
    return fmt::format(R"({{"id":"{}","children":{}}})", layer.id, json_list(nodes));
}

}  // namespace

void write_scene_file(const std::filesystem::path& path, const Gallery& gallery, std::span<const Stage> stages) {
    Lines images;
    for (const Picture& picture : gallery.pictures()) {
        images.push_back(fmt::format(R"({{"id":"{}","file":"{}","tags":{{"kind":"{}","theme":"{}"}}}})", picture.id,
                                     picture.file(), picture.kind, picture.theme));
    }
    Lines screens;
    for (const Stage& stage : stages) {
        Lines groups;
        int movers = 0;
        for (const Layer* layer : {&stage.ground, &stage.things, &stage.lights, &stage.labels}) {
            groups.push_back(group_node(*layer, gallery, movers));
        }
        screens.push_back(fmt::format(R"({{"id":"{}","nodes":{}}})", stage.id, json_list(groups)));
    }

    std::ofstream file{path, std::ios::binary};
    file << fmt::format(R"({{
"version": 1,
"size": {},
"background": "#1a1226",
"filter": "linear",
"atlas": {{"pageSize": 640, "gutter": 2}},
"images": {},
"screens": {}
}}
)",
                        json_pair(screen_size), json_list(images), json_list(screens));
    if (!file.flush()) {
        throw std::runtime_error("cannot write " + path.string());
    }
}

}  // namespace art
