#include "formats/descriptors.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/text.hpp"
#include "batchwork/files.hpp"
#include "formats/font/font_file.hpp"
#include "formats/sheet/sheet.hpp"

namespace batchwork {

namespace fs = std::filesystem;

bool Descriptors::read(const fs::path& relative, std::string_view bytes, const Tags& tags) {
    const fs::path file = folder_ / relative;
    std::vector<fs::path> parts;
    if (looks_like_font(bytes)) {
        const FontOptions options{.filter = filter_.value_or(Filter::linear), .tags = tags, .name = utf8_of(relative)};
        reading_.add_font(options.name, read_font(reading_.document.images, file, options, reading_.sources, &parts),
                          {});
    } else if (std::optional<MapFile> map =
                   looks_like_tiled(bytes)
                       ? parse_tiled(file, bytes, reading_.sources, reading_.document.warnings, reading_.map_cells)
                       : std::nullopt) {
        parts = image_files_of(*map);
        for (const MapFile::Tileset& tileset : map->tilesets) {
            parts.push_back(tileset.file);
        }
        maps_.emplace_back(LoadedMap{utf8_of(relative), std::move(*map), {}}, tags);
    } else if (std::optional<SheetFile> sheet =
                   looks_like_sheet(bytes) ? parse_sheet(file, bytes, {}, reading_.sources, reading_.document.warnings)
                                           : std::nullopt) {
        for (const SheetFile::Page& page : sheet->pages) {
            parts.insert(parts.end(), {page.file, page.descriptor});
        }
        sheets_.push_back({relative, std::move(*sheet), tags});
    } else {
        return false;
    }
    for (const fs::path& part : parts) {
        used_.insert(part.lexically_normal());
    }
    return true;
}

std::vector<Image> Descriptors::add_frames() {
    std::vector<Image> added;
    for (const Found& found : sheets_) {
        const fs::path within = found.relative.parent_path();
        SheetOptions options{
            .prefix = within.empty() ? "" : utf8_of(within) + '/', .tags = found.tags, .filter = filter_};
        const auto is_taken = [&](const SheetFile::Frame& frame) {
            return reading_.has_image(options.prefix + frame.name);
        };
        if (std::ranges::any_of(found.sheet.frames, is_taken)) {
            options.prefix = utf8_of(found.relative) + '/';
        }
        const std::string id = utf8_of(within / found.relative.stem());
        std::ranges::copy(add_sheet(found.sheet, id, options, {}, reading_), std::back_inserter(added));
    }
    for (auto& [map, tags] : maps_) {
        map.art = add_map_images(map.file, folder_, filter_, tags, reading_);
        std::ranges::copy(map.art.added, std::back_inserter(added));
    }
    return added;
}

std::vector<LoadedMap> Descriptors::take_maps() {
    std::vector<LoadedMap> taken;
    for (auto& [map, tags] : std::exchange(maps_, {})) {
        if (map.file.is_map) {
            taken.push_back(std::move(map));
        }
    }
    return taken;
}

bool may_be_descriptor(const fs::path& file) {
    constexpr std::array<std::string_view, 11> extensions{".json", ".xml", ".plist", ".atlas", ".pack", ".txt",
                                                          ".fnt",  ".tmx", ".tmj",   ".tsx",   ".tsj"};
    return std::ranges::count(extensions, case_folded(utf8_of(file.extension()))) != 0;
}

}  // namespace batchwork
