// TexturePacker's JSON, as a hash, an array or either kind of multipack, and Aseprite's, which extends it.
#include <algorithm>
#include <deque>
#include <map>
#include <numeric>
#include <set>
#include <unordered_map>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "batchwork/files.hpp"
#include "batchwork/limits.hpp"
#include "formats/parse/json.hpp"
#include "formats/sheet/sheet_file.hpp"

namespace batchwork {
namespace {

namespace fs = std::filesystem;

glm::dvec2 pair_at(const Json& object, std::string_view x, std::string_view y) {
    return {object.at(x).number(), object.at(y).number()};
}

Rect rect_in(const Json& object) {
    return {round_to_pixels(pair_at(object, "x", "y")), round_to_pixels(pair_at(object, "w", "h"))};
}

/// Exporters write some numbers in quotes.
double loose_number(const Json& value) {
    const std::optional<double> number = value.is_text() ? parse_number(value.text()) : value.number();
    if (!number || *number < 0) {
        value.fail_wrong_type("a number, 0 or more");
    }
    return *number;
}

std::vector<double> flattened(const Json& lists, std::size_t each) {
    std::vector<double> all;
    for (const Json& list : lists.items()) {
        std::ranges::copy(list.numbers(each), std::back_inserter(all));
    }
    return all;
}

glm::ivec4 borders_around(const Rect& centre, glm::ivec2 size) {
    return {centre.at, size - centre.end()};
}

void read_json_frame(const Json& entry, SheetFile::Frame& frame) {
    bool rotated = false;
    bool is_trimmed = true;
    entry.read("rotated", rotated, &Json::flag);
    entry.read("trimmed", is_trimmed, &Json::flag);
    const Rect rect = rect_in(entry.at("frame"));
    frame.cut = {{rect.at, rotated_if(rotated, rect.size)}, rotated ? 1 : 0};
    if (is_trimmed) {
        entry.read("spriteSourceSize", frame.cut.offset,
                   [](const Json& at) { return round_to_pixels(pair_at(at, "x", "y")); });
        entry.read("sourceSize", frame.cut.size,
                   [](const Json& size) { return round_to_pixels(pair_at(size, "w", "h")); });
    }
    for (const std::string_view key : {"pivot", "anchor"}) {
        entry.read(key, frame.pivot, [](const Json& pivot) { return glm::vec2{pair_at(pivot, "x", "y")}; });
    }
    entry.read("borders", frame.borders, [](const Json& sides) {
        return glm::ivec4{round_to_pixels(pair_at(sides, "left", "top")),
                          round_to_pixels(pair_at(sides, "right", "bottom"))};
    });
    entry.read("scale9Borders", frame.borders,
               [&](const Json& centre) { return borders_around(rect_in(centre), frame.cut.image_size()); });
    entry.read("duration", frame.seconds, [](const Json& milliseconds) { return loose_number(milliseconds) / 1000; });
    if (const std::optional<Json> corners = entry.find("verticesUV")) {
        const auto triangles = triangles_of(flattened(*corners, 2), flattened(entry.at("triangles"), 3));
        if (!triangles) {
            entry.at("triangles").fail(R"(names a corner that "verticesUV" does not have)");
        }
        frame.cut.triangles = *triangles;
    }
}

/// `about` holds the page's own keys.
void read_json_page(const Json& frames, const std::optional<Json>& about, const fs::path& descriptor,
                    SheetFile& sheet) {
    SheetFile::Page& page = sheet.pages.emplace_back(SheetFile::Page{descriptor, ""});
    if (about) {
        about->read("image", page.image, &Json::text);
        about->read("scale", sheet.scale,
                    [](const Json& scale) { return loose_number(scale) > 0 ? loose_number(scale) : 1; });
    }
    if (frames.is_object()) {
        for (const auto& [name, entry] : frames.members()) {
            read_json_frame(entry, sheet.add_frame(name));
        }
        return;
    }
    for (const Json& entry : frames.items()) {
        const std::optional<Json> name = entry.find("filename");
        read_json_frame(entry, sheet.add_frame(!name               ? ""
                                               : name->is_number() ? fmt::format("{}", name->number())
                                                                   : std::string{name->text()}));
    }
}

/// `first` is the number in the sheet of the file's first frame. `room` is how many more steps all tags may have.
SheetFile::Sequence read_aseprite_tag(const Json& tag, std::size_t first, std::int64_t count, std::size_t& room) {
    const std::int64_t from = tag.at("from").integer(0, count - 1);
    const std::int64_t to = tag.at("to").integer(from, count - 1);
    std::size_t direction = 0;
    double repeats = 0;
    tag.read("direction", direction, [](const Json& name) {
        return name.choice({"forward", "reverse", "pingpong", "pingpong_reverse"});
    });
    tag.read("repeat", repeats, loose_number);
    const bool bounces = direction >= 2 && from != to;
    bool backwards = direction % 2 == 1;

    SheetFile::Sequence sequence{std::string{tag.at("name").text()}, {}, repeats == 0};
    for (int pass = 0; pass < (sequence.loop ? (bounces ? 2 : 1) : repeats); ++pass, backwards = backwards != bounces) {
        for (std::int64_t step = bounces && pass > 0 ? 1 : 0; step <= to - from; ++step) {
            if (room-- == 0) {
                tag.fail(fmt::format("the animations have over {} frames in all, which is the limit", limits::images));
            }
            sequence.frames.push_back(first + (backwards ? to - step : from + step));
        }
    }
    if (sequence.loop && bounces) {
        sequence.frames.pop_back();
    }
    return sequence;
}

/// Calls `apply(frame, corner of the slice, part)` for the keys of the first slice that has that part.
void for_each_slice_key(const Json& meta, std::string_view part, std::span<SheetFile::Frame> frames,
                        const auto& apply) {
    for (const Json& slice : meta.items("slices")) {
        std::map<std::size_t, Json> keys;
        for (const Json& key : slice.items("keys")) {
            if (key.find(part)) {
                keys.insert_or_assign(key.at("frame").integer(0), key);
            }
        }
        if (!keys.empty()) {
            for (std::size_t frame = keys.begin()->first; frame < frames.size(); ++frame) {
                const Json& key = std::prev(keys.upper_bound(frame))->second;
                apply(frames[frame], rect_in(key.at("bounds")).at, key.at(part));
            }
            return;
        }
    }
}

class JsonSheetReader {
public:
    JsonSheetReader(SheetFile& sheet, SourceFiles& sources) : sheet_{sheet}, sources_{sources} {}

    bool read(std::string_view bytes) {
        std::error_code ignored;
        seen_.insert(fs::weakly_canonical(sheet_.path, ignored));
        if (!read_descriptor(bytes, sheet_.path)) {
            return false;
        }
        for (; !related_.empty(); related_.pop_front()) {
            const auto& [path, link] = related_.front();
            if (seen_.insert(fs::weakly_canonical(path, ignored)).second &&
                !read_descriptor(sources_.read(path), path)) {
                link.fail(fmt::format("{} is not a sheet", utf8_of(path)));
            }
        }
        read_animations();
        return true;
    }

private:
    bool read_descriptor(std::string_view bytes, const fs::path& path) {
        const Json root = files_.emplace_back(bytes, utf8_of(path), unused_warnings_).root();
        if (!root.is_object() || root.find("screens") || root.find("icons") || root.find("folder")) {
            return false;
        }
        const std::optional<Json> meta = root.find("meta");
        const std::size_t first = sheet_.frames.size();
        if (const std::optional<Json> frames = root.find("frames"); frames && (meta || lists_rectangles(*frames))) {
            read_json_page(*frames, meta, path, sheet_);
        } else if (const std::optional<Json> pages = root.find("textures"); pages && pages->is_array()) {
            for (const Json& page : pages->items()) {
                read_json_page(page.at("frames"), page, path, sheet_);
            }
        } else {
            return false;
        }
        if (meta) {
            read_meta(*meta, path, first);
        }
        return true;
    }

    static bool lists_rectangles(const Json& frames) {
        const auto has_rectangle = [](const Json& entry) { return entry.is_object() && entry.find("frame"); };
        return frames.is_array()
                   ? std::ranges::any_of(frames.items(), has_rectangle)
                   : frames.is_object() && std::ranges::any_of(frames.members(), has_rectangle,
                                                               &std::pair<std::string_view, Json>::second);
    }

    void read_meta(const Json& meta, const fs::path& path, std::size_t first) {
        const std::span frames = std::span{sheet_.frames}.subspan(first);
        const std::vector<Json> tags = meta.items("frameTags");
        for (const Json& tag : tags) {
            sheet_.sequences.push_back(read_aseprite_tag(tag, first, std::ssize(frames), room_));
        }
        if (tags.empty() && !frames.empty() && frames.front().seconds > 0) {
            sheet_.sequences.push_back({utf8_of(path.stem()), std::vector<std::size_t>(frames.size())});
            std::iota(sheet_.sequences.back().frames.begin(), sheet_.sequences.back().frames.end(), first);
        }
        for_each_slice_key(meta, "pivot", frames, [](SheetFile::Frame& frame, glm::dvec2 corner, const Json& pivot) {
            frame.pivot = (corner + pair_at(pivot, "x", "y")) / glm::dvec2{frame.cut.image_size()};
        });
        for_each_slice_key(meta, "center", frames, [](SheetFile::Frame& frame, glm::ivec2 corner, const Json& centre) {
            const Rect rect = rect_in(centre);
            frame.borders = borders_around({corner + rect.at, rect.size}, frame.cut.image_size());
        });
        for (const Json& link : meta.items("related_multi_packs")) {
            const fs::path other = sources_.locate(path.parent_path(), link.text());
            if (std::error_code error; !fs::exists(other, error)) {
                link.fail(fmt::format("cannot find {}; looked for {}", in_quotes(link.text()), utf8_of(other)));
            }
            related_.emplace_back(other, link);
        }
    }

    /// This runs after all files are read, because an animation's frames may be spread over several.
    void read_animations() {
        std::unordered_map<std::string_view, std::size_t> frame_named;
        std::set<std::string_view> names;
        for (const JsonFile& file : files_) {
            const std::optional<Json> animations = file.root().find("animations");
            if (!animations || !animations->is_object()) {
                continue;
            }
            for (std::size_t frame = frame_named.empty() ? 0 : sheet_.frames.size(); frame < sheet_.frames.size();
                 ++frame) {
                frame_named.emplace(sheet_.frames[frame].name, frame);
            }
            for (const auto& [name, list] : animations->members()) {
                SheetFile::Sequence sequence{std::string{name}};
                for (const Json& step : list.items()) {
                    const auto found = frame_named.find(step.text());
                    if (found == frame_named.end()) {
                        step.fail(fmt::format("there is no frame {}{}", in_quotes(step.text()),
                                              suggestion(step.text(), keys_of(frame_named))));
                    }
                    sequence.frames.push_back(found->second);
                }
                if (!sequence.frames.empty() && names.insert(name).second) {
                    sheet_.sequences.push_back(std::move(sequence));
                }
            }
        }
    }

    SheetFile& sheet_;
    SourceFiles& sources_;
    std::vector<std::string> unused_warnings_;
    std::deque<JsonFile> files_;
    std::set<fs::path> seen_;  ///< The files of a multipack all name one another.
    std::deque<std::pair<fs::path, Json>> related_;
    std::size_t room_ = limits::images;
};

}  // namespace

bool read_json_sheet(std::string_view bytes, SheetFile& sheet, SourceFiles& sources) {
    return JsonSheetReader{sheet, sources}.read(bytes);
}

}  // namespace batchwork
