#include "formats/export/descriptors.hpp"

#include <algorithm>
#include <glm/common.hpp>
#include <optional>
#include <set>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "formats/parse/json_writer.hpp"

namespace batchwork {
namespace {

/// With up to this many pages, each links to all the others. With more, which would take quadratic space, the first
/// links to all the others and they link back to it.
constexpr std::size_t most_fully_linked = 64;

struct ExportedFrame {
    std::string name;
    glm::ivec2 at{};  ///< On the page.
    Rect trim;        ///< The trimmed rectangle within the unrotated image.
    glm::ivec2 size{};
    bool rotated = false;
    std::optional<glm::vec2> pivot{};
    glm::ivec4 borders{};
};

struct ExportedPage {
    const Manifest::PageFiles* files = nullptr;
    glm::ivec2 size{};
    bool nearest = true;
    std::vector<ExportedFrame> frames{};  ///< By name.
};

std::vector<ExportedPage> exported_pages(const Layout& layout, std::span<const Manifest::PageFiles> names) {
    std::vector<ExportedPage> pages;
    pages.reserve(layout.pages.size());
    for (std::size_t page = 0; page < layout.pages.size(); ++page) {
        pages.push_back({&names[page], layout.pages[page].size});
    }
    for (std::size_t image = 0; image < layout.images.size(); ++image) {
        if (const ImageEntry& entry = layout.images[image]; entry && !entry.options->name.empty()) {
            const Placement& place = layout.placements[image];
            ExportedPage& page = pages[place.page];
            page.nearest = page.nearest && entry.options->filter == Filter::nearest;
            page.frames.push_back({valid_utf8(entry.options->name), place.at, entry.pixels->trim,
                                   entry.pixels->bitmap.size, place.rotated, entry.options->pivot,
                                   entry.options->borders});
        }
    }
    std::erase_if(pages, [](const ExportedPage& page) { return page.size.x == 0; });
    for (ExportedPage& page : pages) {
        std::ranges::sort(page.frames, {}, &ExportedFrame::name);
    }
    return pages;
}

void write_size_fields(JsonWriter& json, glm::ivec2 size) {
    json.field("w", size.x);
    json.field("h", size.y);
}

void write_rect(JsonWriter& json, std::string_view key, const Rect& rect) {
    json.key(key).object([&] {
        json.field("x", rect.at.x);
        json.field("y", rect.at.y);
        write_size_fields(json, rect.size);
    });
}

void write_frame_fields(JsonWriter& json, const ExportedFrame& frame) {
    write_rect(json, "frame", {frame.at, frame.trim.size});
    json.field("rotated", frame.rotated);
    json.field("trimmed", frame.trim.size != frame.size);
    write_rect(json, "spriteSourceSize", frame.trim);
    json.key("sourceSize").object([&] { write_size_fields(json, frame.size); });
    if (frame.pivot) {
        json.key("anchor").object([&] {
            json.field("x", frame.pivot->x);
            json.field("y", frame.pivot->y);
        });
    }
    // PixiJS reads the first of these, and Phaser the second.
    if (const glm::ivec4 sides = frame.borders; sides != glm::ivec4{0}) {
        json.key("borders").object([&] {
            json.field("left", sides.x);
            json.field("top", sides.y);
            json.field("right", sides.z);
            json.field("bottom", sides.w);
        });
        write_rect(json, "scale9Borders",
                   {{sides.x, sides.y}, frame.size - glm::ivec2{sides.x + sides.z, sides.y + sides.w}});
    }
}

void write_page_fields(JsonWriter& json, const ExportedPage& page) {
    json.field("image", page.files->image);
    json.field("format", "RGBA8888");
    json.key("size").object([&] { write_size_fields(json, page.size); });
}

std::string json_hash_of(const ExportedPage& page, std::span<const ExportedPage> pages) {
    std::vector<std::string_view> links;
    for (const ExportedPage& other :
         pages.size() <= most_fully_linked || &page == pages.data() ? pages : pages.first(1)) {
        if (&other != &page) {
            links.push_back(other.files->descriptor);
        }
    }
    JsonWriter json;
    json.object([&] {
        json.key("frames").object([&] {
            for (const ExportedFrame& frame : page.frames) {
                json.key(frame.name).object([&] { write_frame_fields(json, frame); });
            }
        });
        json.key("meta").object([&] {
            json.field("app", "Batchwork");
            write_page_fields(json, page);
            json.field("scale", "1");
            if (!links.empty()) {
                json.key("related_multi_packs").array(links, [&](std::string_view link) { json.value(link); });
            }
        });
    });
    return json.text();
}

std::string multi_atlas_of(std::span<const ExportedPage> pages) {
    JsonWriter json;
    json.object([&] {
        json.key("textures").objects(pages, [&](const ExportedPage& page) {
            write_page_fields(json, page);
            json.field("scale", 1);
            json.key("frames").objects(page.frames, [&](const ExportedFrame& frame) {
                json.field("filename", frame.name);
                write_frame_fields(json, frame);
            });
        });
        json.key("meta").object([&] { json.field("app", "Batchwork"); });
    });
    return json.text();
}

std::string as_xml_text(std::string_view text) {
    std::string escaped;
    for (const char& letter : text) {
        escaped += letter == '&'   ? "&amp;"
                   : letter == '<' ? "&lt;"
                   : letter == '>' ? "&gt;"
                                   : std::string_view{&letter, 1};
    }
    return escaped;
}

std::string plist_of(const ExportedPage& page) {
    std::string text = R"(<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<plist version="1.0">
<dict>
  <key>frames</key>
  <dict>
)";
    for (const ExportedFrame& frame : page.frames) {
        // From the image's centre to that of its trimmed pixels. The format's y is up.
        const glm::ivec2 twice_offset = (2 * frame.trim.at + frame.trim.size - frame.size) * glm::ivec2{1, -1};
        const std::string anchor = frame.pivot ? fmt::format("\n      <key>anchor</key><string>{{{},{}}}</string>",
                                                             frame.pivot->x, 1 - frame.pivot->y)
                                               : "";
        text +=
            fmt::format(R"(    <key>{0}</key>
    <dict>
      <key>aliases</key><array/>{10}
      <key>spriteOffset</key><string>{{{1},{2}}}</string>
      <key>spriteSize</key><string>{{{3},{4}}}</string>
      <key>spriteSourceSize</key><string>{{{5},{6}}}</string>
      <key>textureRect</key><string>{{{{{7},{8}}},{{{3},{4}}}}}</string>
      <key>textureRotated</key><{9}/>
    </dict>
)",
                        as_xml_text(frame.name), twice_offset.x / 2.0, twice_offset.y / 2.0, frame.trim.size.x,
                        frame.trim.size.y, frame.size.x, frame.size.y, frame.at.x, frame.at.y, frame.rotated, anchor);
    }
    return text + fmt::format(R"(  </dict>
  <key>metadata</key>
  <dict>
    <key>format</key><integer>3</integer>
    <key>pixelFormat</key><string>RGBA8888</string>
    <key>premultiplyAlpha</key><false/>
    <key>realTextureFileName</key><string>{0}</string>
    <key>size</key><string>{{{1},{2}}}</string>
    <key>textureFileName</key><string>{0}</string>
  </dict>
</dict>
</plist>
)",
                              page.files->image, page.size.x, page.size.y);
}

/// With the keys, and in the order, that every release of libGDX reads.
std::string libgdx_atlas_of(const ExportedPage& page, bool mipmaps) {
    const std::string_view filter = page.nearest ? "Nearest" : "Linear";
    std::string text =
        fmt::format("\n{}\nsize: {}, {}\nformat: RGBA8888\nfilter: {}, {}\nrepeat: none\n", page.files->image,
                    page.size.x, page.size.y, mipmaps ? fmt::format("MipMap{}Linear", filter) : filter, filter);
    for (const ExportedFrame& frame : page.frames) {
        text += fmt::format("{}\n  rotate: {}\n  xy: {}, {}\n  size: {}, {}\n", frame.name, frame.rotated, frame.at.x,
                            frame.at.y, frame.trim.size.x, frame.trim.size.y);
        // A nine-patch is measured on the packed pixels, and libGDX has no way to give it back trimmed margins.
        if (const glm::ivec4 sides = frame.borders; sides != glm::ivec4{0}) {
            const glm::ivec4 inner = glm::max(sides - glm::ivec4{frame.trim.at, frame.size - frame.trim.end()}, 0);
            text += fmt::format("  split: {}, {}, {}, {}\n", inner.x, inner.z, inner.y, inner.w);
        }
        text += fmt::format("  orig: {}, {}\n  offset: {}, {}\n  index: -1\n", frame.size.x, frame.size.y,
                            frame.trim.at.x, frame.size.y - frame.trim.end().y);
    }
    return text;
}

/// Describes what in the name the format cannot store, or returns an empty string.
std::string_view obstacle_in(std::string_view name, AtlasFormat format) {
    if (format == AtlasFormat::json || format == AtlasFormat::phaser) {
        return {};
    }
    if (std::ranges::any_of(name, [](unsigned char letter) { return letter < ' '; })) {
        return "a line break or control character";
    }
    if (name.starts_with(' ') || name.ends_with(' ')) {
        return "a space at either end";
    }
    return format == AtlasFormat::libgdx && name.find(':') != std::string_view::npos ? "a colon" : "";
}

}  // namespace

std::string_view extension_of(AtlasFormat format) {
    return format == AtlasFormat::plist ? ".plist" : format == AtlasFormat::libgdx ? ".atlas" : ".json";
}

void check_frame_names(const ImageList& images, AtlasFormat format) {
    std::set<std::string> names;
    for (const ImageEntry& image : images) {
        const std::string name = image ? valid_utf8(image.options->name) : "";
        if (name.empty()) {
            continue;
        }
        if (const std::string_view obstacle = obstacle_in(name, format); !obstacle.empty()) {
            fail("image \"{}\": a name in a {} file cannot have {}; rename the image, or use the json format", name,
                 extension_of(format), obstacle);
        }
        if (!names.insert(name).second) {
            fail("two images would be exported as \"{}\"; rename one", name);
        }
    }
}

std::vector<OutputFile> write_descriptors(const Layout& layout, AtlasFormat format,
                                          std::span<const Manifest::PageFiles> names) {
    const std::vector<ExportedPage> pages = exported_pages(layout, names);
    if (format == AtlasFormat::phaser) {
        return {{pages.front().files->descriptor, multi_atlas_of(pages)}};
    }
    std::vector<OutputFile> files;
    files.reserve(pages.size());
    for (const ExportedPage& page : pages) {
        files.push_back({page.files->descriptor, format == AtlasFormat::json ? json_hash_of(page, pages)
                                                 : format == AtlasFormat::plist
                                                     ? plist_of(page)
                                                     : libgdx_atlas_of(page, layout.options.mipmaps > 0)});
    }
    return files;
}

}  // namespace batchwork
