#pragma once

#include "formats/tiled/tiled_element.hpp"
#include "formats/tiled/tiled_file.hpp"

namespace batchwork {

/// The length limit in bytes for names that are copied many times: those of tilesets, classes and nested properties.
inline constexpr std::size_t longest_tiled_name = 512;

/// Fills a `MapFile`, reading each tileset and template once.
class TiledParser {
public:
    TiledParser(MapFile& target, SourceFiles& sources, std::vector<std::string>& warnings, std::size_t& cells)
        : file_{target}, sources_{sources}, warnings_{warnings}, cells_{cells}, open_{target.path} {}

    void read_map(const TiledElement& map);
    /// Reads a tileset, following its `source` if it has one, and returns its index.
    std::size_t read_tileset(const TiledElement& tileset);

private:
    struct Template {
        MapFile::Object object;
        std::size_t bytes = 0;
    };

    // In tiled_layers.cpp.
    void read_layers(const TiledElement& holder, std::size_t parent, int depth);
    void read_style(const TiledElement& element, MapFile::Layer& layer);
    void read_patches(const TiledElement& element, MapFile::Layer& layer);

    // In tiled_tilesets.cpp.
    MapFile::Picture read_picture(const TiledElement& holder);
    void read_entry(const TiledElement& element, MapFile::TileEntry& entry);
    /// Resolves the file name in `key` relative to the file that is being read.
    std::filesystem::path file_named(const TiledElement& element, std::string_view key);
    /// Opens `file` and calls `read` with its root and its size. `origin` is the element that refers to it.
    void within(const std::filesystem::path& file, TiledText::Kind kind, const TiledElement& origin,
                const std::function<void(const TiledElement&, std::size_t)>& read);

    // In tiled_objects.cpp.
    MapFile::Object read_object(const TiledElement& element, const MapFile::Numbering& numbering);
    const Template& template_of(const TiledElement& element);

    MapFile& file_;
    SourceFiles& sources_;
    std::vector<std::string>& warnings_;
    std::size_t& cells_;
    std::vector<std::filesystem::path> open_;  ///< The files that are being read, the innermost last.
    std::map<std::filesystem::path, std::size_t> tileset_in_;
    std::map<std::filesystem::path, Template> templates_;
    std::size_t copied_bytes_ = 0;  ///< The bytes copied from templates into objects so far.
};

/// Adds the element's custom properties, replacing any of the same name.
void read_tiled_properties(const TiledElement& holder, Properties& properties);
/// Adds properties in the JSON format from before Tiled 1.2, which is a plain object of values.
void read_plain_properties(const Json& values, Properties& properties);
/// Reads "class", or "type", which is its name in versions before and after Tiled 1.9.
std::string read_tiled_class(const TiledElement& element, std::string_view absent = {});

}  // namespace batchwork
