#include "formats/sheet/sheet_file.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/vector_relational.hpp>
#include <map>
#include <unordered_map>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "batchwork/files.hpp"
#include "batchwork/limits.hpp"
#include "formats/parse/xml.hpp"
#include "formats/sheet/pages.hpp"
#include "image/decoding.hpp"

namespace batchwork {
namespace {

namespace fs = std::filesystem;

struct NumberedName {
    std::string_view stem;
    std::string_view digits;
};

NumberedName split_number(std::string_view name) {
    constexpr std::string_view digits = "0123456789";
    if (const std::size_t dot = name.rfind('.');
        dot != std::string_view::npos && name.find_first_of(digits, dot) == std::string_view::npos) {
        name = name.substr(0, dot);
    }
    const std::string_view head = name.substr(0, name.find_last_not_of(digits) + 1);
    return {head.substr(0, head.find_last_not_of(" _-/.#") + 1), name.substr(head.size())};
}

/// Infers animations for a sheet that lists none: "walk_1.png", "walk_2.png" and so on form "walk".
void infer_sequences(SheetFile& sheet) {
    std::map<std::string_view, std::vector<std::pair<double, std::size_t>>> numbered;
    for (std::size_t frame = 0; frame < sheet.frames.size(); ++frame) {
        const NumberedName name = split_number(sheet.frames[frame].name);
        if (const std::optional<double> number = parse_number(name.digits)) {
            numbered[name.stem].emplace_back(*number, frame);
        }
    }
    for (auto& [stem, frames] : numbered) {
        if (frames.size() > 1) {
            std::ranges::sort(frames);
            sheet.sequences.push_back({stem.empty() ? utf8_of(sheet.path.stem()) : std::string{stem}});
            for (const auto& [number, frame] : frames) {
                sheet.sequences.back().frames.push_back(frame);
            }
        }
    }
}

/// Makes names unique: the second frame with a name becomes "name#1", and the third "name#2".
void number_repeats(auto& items) {
    std::unordered_map<std::string, int> repeats(items.size());
    for (auto& item : items) {
        const auto [first, is_new] = repeats.try_emplace(item.name);
        int& count = first->second;
        for (const std::size_t length = item.name.size(); !is_new;) {
            item.name = fmt::format("{}#{}", item.name.substr(0, length), ++count);
            if (repeats.try_emplace(item.name).second) {
                break;
            }
        }
    }
}

void find_pages(SheetFile& sheet, const fs::path& given, SourceFiles& sources, std::vector<std::string>& warnings) {
    if (!given.empty() && sheet.pages.size() > 1) {
        fail("{}: has {} pages, so one image cannot stand in for them", utf8_of(sheet.path), sheet.pages.size());
    }
    std::map<fs::path, int> pages_of;
    for (const SheetFile::Page& page : sheet.pages) {
        ++pages_of[page.descriptor];
    }
    for (SheetFile::Page& page : sheet.pages) {
        page.file = given.empty()
                        ? find_page(sources, page.descriptor, page.image, pages_of[page.descriptor] == 1, warnings)
                        : given;
    }
}

SheetFile grid_sheet(const fs::path& file, const Grid& grid, SourceFiles& sources) {
    const std::string name = utf8_of(file);
    const auto within = [](glm::ivec2 pair, int least) { return glm::clamp(pair, least, limits::side) == pair; };
    if (!within(grid.cell, 1) || !within(grid.margin, 0) || !within(grid.spacing, 0) || grid.count < 0) {
        fail("{}: a grid's cell must be from 1 to {} pixels, and its margin, spacing and count not negative", name,
             limits::side);
    }
    const glm::ivec2 size = load_pages(sources, {&file, 1}).front().size();
    const glm::ivec2 cells = glm::max((size - grid.margin + grid.spacing) / (grid.cell + grid.spacing), 0);
    const int count = grid.count != 0 ? grid.count : cells.x * cells.y;
    if (count == 0 || count > cells.x * cells.y) {
        fail("{}: is {}x{}, which holds {} cells of {}x{}, not {}", name, size.x, size.y, cells.x * cells.y,
             grid.cell.x, grid.cell.y, std::max(count, 1));
    }
    SheetFile sheet{file, {{.descriptor = file, .image = name, .file = file}}};
    const std::string stem = utf8_of(file.stem());
    sheet.sequences.push_back({stem});
    for (int i = 0; i < count; ++i) {
        const glm::ivec2 at = grid.margin + glm::ivec2{i % cells.x, i / cells.x} * (grid.cell + grid.spacing);
        sheet.add_frame(fmt::format("{}#{}", stem, i)).cut.rect = {at, grid.cell};
        sheet.sequences.back().frames.push_back(i);
    }
    return sheet;
}

}  // namespace

SheetFile::Frame& SheetFile::add_frame(std::string_view name) {
    if (frames.size() == limits::images) {
        fail("{}: has over {} frames, which is the limit", utf8_of(path), limits::images);
    }
    return frames.emplace_back(Frame{valid_utf8(name), pages.size() - 1});
}

bool looks_like_sheet(std::string_view bytes) {
    std::string text = text_of_file(bytes);
    std::erase(text, '\0');  // JSON may be UTF-16 without a mark.
    const auto has = [&](std::string_view part) { return text.find(part) != std::string::npos; };
    if (trimmed(text).starts_with('{')) {
        return has(R"("frames")") && has(R"("frame")") && has(R"("w")");
    }
    return text.starts_with("bplist") ? has("sourceSize") || has("spriteSize")
           : looks_like_xml(text)     ? has("<TextureAtlas") || (has("<plist") && has(">frames<"))
                                      : looks_like_gdx_sheet(text);
}

std::optional<SheetFile> parse_sheet(const fs::path& file, std::string_view bytes, const fs::path& page,
                                     SourceFiles& sources, std::vector<std::string>& warnings) {
    SheetFile sheet{file};
    if (bytes.starts_with("bplist")) {
        fail("{}: is a binary plist, which is not read; convert it with `plutil -convert xml1`", utf8_of(file));
    }
    if (std::string text = text_of_file(bytes); looks_like_xml(text)) {
        const XmlFile xml{std::move(text), utf8_of(file)};
        if (xml.root().name() == "TextureAtlas") {
            read_xml_sheet(xml.root(), sheet);
        } else if (!read_plist_sheet(xml.root(), sheet)) {
            return std::nullopt;
        }
    } else if (looks_like_gdx_sheet(text)) {
        read_gdx_sheet(text, sheet);
    } else if (!read_json_sheet(bytes, sheet, sources)) {
        return std::nullopt;
    }
    if (sheet.frames.empty()) {
        fail("{}: the sheet has no frames; the file may be cut off", utf8_of(file));
    }
    if (sheet.sequences.empty()) {
        infer_sequences(sheet);
    }
    for (SheetFile::Frame& frame : sheet.frames) {
        frame.name = frame.name.empty() ? utf8_of(file.stem()) : frame.name;
    }
    number_repeats(sheet.frames);
    number_repeats(sheet.sequences);
    find_pages(sheet, page, sources, warnings);
    return sheet;
}

SheetFile read_sheet(const fs::path& file, const SheetOptions& options, SourceFiles& sources,
                     std::vector<std::string>& warnings) {
    if (options.grid) {
        return grid_sheet(file, *options.grid, sources);
    }
    const std::string bytes = sources.read(file);
    if (has_image_signature(bytes)) {
        fail("{}: is an image; name the sheet's descriptor, or give a grid to cut it by", utf8_of(file));
    }
    std::optional<SheetFile> sheet = parse_sheet(file, bytes, options.image, sources, warnings);
    if (!sheet) {
        fail("{}: is not a sprite sheet: it lists no frames", utf8_of(file));
    }
    return std::move(*sheet);
}

std::vector<fs::path> page_files(const SheetFile& sheet) {
    std::vector<fs::path> files(sheet.pages.size());
    std::ranges::transform(sheet.pages, files.begin(), &SheetFile::Page::file);
    return files;
}

glm::ivec2 round_to_pixels(glm::dvec2 pair) {
    constexpr double far_away = 1 << 28;
    return glm::round(glm::clamp(pair, -far_away, far_away));
}

std::optional<std::vector<glm::dvec2>> triangles_of(std::span<const double> corners, std::span<const double> indices) {
    std::vector<glm::dvec2> triangles;
    for (const double index : indices) {
        if (index < 0 || index != std::floor(index) || 2 * index + 1 >= corners.size()) {
            return std::nullopt;
        }
        const auto first = static_cast<std::size_t>(2 * index);
        triangles.emplace_back(corners[first], corners[first + 1]);
    }
    return triangles.size() % 3 == 0 ? std::optional{std::move(triangles)} : std::nullopt;
}

std::string_view stem_of_frame(std::string_view name) {
    return split_number(name).stem;
}

}  // namespace batchwork
