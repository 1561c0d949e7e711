#include "support/exported_frames.hpp"

#include <batchwork/files.hpp>
#include <cstdlib>
#include <sstream>

#include "formats/parse/xml.hpp"
#include "support/parsed.hpp"

namespace test {
namespace {

using namespace batchwork;
namespace fs = std::filesystem;

struct StoredFrame {
    glm::ivec2 at;
    glm::ivec2 size;  ///< Upright and trimmed.
    glm::ivec2 offset;
    glm::ivec2 whole;
    int quarter_turns_clockwise;
};

void restore_one(const Bitmap& page, std::string_view name, const StoredFrame& frame, RestoredFrames& frames) {
    Bitmap picture{frame.whole, transparent};
    for (int v = 0; v < frame.size.y; ++v) {
        for (int u = 0; u < frame.size.x; ++u) {
            const glm::ivec2 from =
                frame.at + (frame.quarter_turns_clockwise == 0   ? glm::ivec2{u, v}
                            : frame.quarter_turns_clockwise == 1 ? glm::ivec2{frame.size.y - 1 - v, u}
                                                                 : glm::ivec2{v, frame.size.x - 1 - u});
            picture.pixels.at((frame.offset.y + v) * frame.whole.x + frame.offset.x + u) =
                page.pixels.at(from.y * page.size.x + from.x);
        }
    }
    frames.turned += frame.quarter_turns_clockwise != 0 ? 1 : 0;
    frames.pictures[std::string{name}] = std::move(picture);
}

void restore_json_frame(const Bitmap& page, std::string_view name, const Json& frame, RestoredFrames& frames) {
    const auto pair = [&](const char* key, const char* x, const char* y) {
        return glm::ivec2{frame.at(key).at(x).integer(), frame.at(key).at(y).integer()};
    };
    const bool trimmed = frame.at("trimmed").flag();
    restore_one(
        page, name,
        {pair("frame", "x", "y"), pair("frame", "w", "h"), trimmed ? pair("spriteSourceSize", "x", "y") : glm::ivec2{0},
         pair(trimmed ? "sourceSize" : "frame", "w", "h"), frame.at("rotated").flag() ? 1 : 0},
        frames);
}

void restore_json(const fs::path& file, RestoredFrames& frames, bool follow_links) {
    const Parsed parsed{read_file(file)};
    for (const Json& texture : parsed.root.items("textures")) {
        const Bitmap page = load_image(file.parent_path() / texture.at("image").text());
        for (const Json& frame : texture.items("frames")) {
            restore_json_frame(page, frame.at("filename").text(), frame, frames);
        }
    }
    if (const std::optional<Json> hash = parsed.root.find("frames")) {
        const Json meta = parsed.root.at("meta");
        const Bitmap page = load_image(file.parent_path() / meta.at("image").text());
        for (const auto& [name, frame] : hash->members()) {
            restore_json_frame(page, name, frame, frames);
        }
        for (const Json& link : follow_links ? meta.items("related_multi_packs") : std::vector<Json>{}) {
            restore_json(file.parent_path() / link.text(), frames, false);
        }
    }
}

/// The first two numbers in the text.
glm::dvec2 leading_pair(std::string_view text) {
    std::string spaced{text};
    std::erase_if(spaced, [](char letter) { return letter == '{' || letter == '}'; });
    char* comma = nullptr;
    const double x = std::strtod(spaced.c_str(), &comma);
    return {x, std::strtod(comma + 1, nullptr)};
}

std::map<std::string_view, Xml> plist_dictionary(const Xml& dict) {
    std::map<std::string_view, Xml> entries;
    const std::vector<Xml> children = dict.children();
    for (std::size_t i = 0; i < children.size(); i += 2) {
        entries.emplace(children[i].text(), children.at(i + 1));
    }
    return entries;
}

void restore_plist(const fs::path& file, RestoredFrames& frames) {
    const XmlFile xml{read_file(file), "plist"};
    const auto root = plist_dictionary(xml.root().children().at(0));
    const Bitmap page =
        load_image(file.parent_path() / plist_dictionary(root.at("metadata")).at("textureFileName").text());
    for (const auto& [name, dict] : plist_dictionary(root.at("frames"))) {
        const auto frame = plist_dictionary(dict);
        const auto pair = [&](const char* key) { return leading_pair(frame.at(key).text()); };
        const glm::dvec2 offset =
            (pair("spriteSourceSize") - pair("spriteSize")) / 2.0 + pair("spriteOffset") * glm::dvec2{1, -1};
        restore_one(page, name,
                    {pair("textureRect"), pair("spriteSize"), offset, pair("spriteSourceSize"),
                     frame.at("textureRotated").name() == "true" ? 1 : 0},
                    frames);
    }
}

void restore_libgdx(const fs::path& file, RestoredFrames& frames) {
    std::istringstream lines{read_file(file)};
    std::optional<Bitmap> page;
    std::string name;
    std::map<std::string, std::string> fields;
    for (std::string line; std::getline(lines >> std::ws, line);) {
        const std::size_t colon = line.find(':');
        if (!page) {
            page = load_image(file.parent_path() / line);
        } else if (colon == std::string::npos) {
            name = line;
        } else if (!line.starts_with("index:")) {
            fields[line.substr(0, colon)] = line.substr(colon + 2);
        } else {
            const auto pair = [&](const char* key) { return glm::ivec2{leading_pair(fields.at(key))}; };
            const glm::ivec2 offset{pair("offset").x, pair("orig").y - pair("size").y - pair("offset").y};
            restore_one(*page, name,
                        {pair("xy"), pair("size"), offset, pair("orig"), fields.at("rotate") == "true" ? 3 : 0},
                        frames);
        }
    }
}

}  // namespace

void restore_frames(const fs::path& descriptor, RestoredFrames& frames, bool follow_links) {
    if (descriptor.extension() == ".json") {
        restore_json(descriptor, frames, follow_links);
    } else if (descriptor.extension() == ".plist") {
        restore_plist(descriptor, frames);
    } else {
        restore_libgdx(descriptor, frames);
    }
}

}  // namespace test
