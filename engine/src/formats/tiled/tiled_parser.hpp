#pragma once

#include "formats/tiled/tiled_element.hpp"
#include "formats/tiled/tiled_file.hpp"

namespace batchwork {

/// In bytes, of a name that is copied many times over: those of tilesets, of classes and of nested properties.
inline constexpr std::size_t longest_tiled_name = 512;

/// Fills a `MapFile`, reading each tileset and template once.
class TiledParser {
public:
    TiledParser(MapFile& target, Sources& sources, std::vector<std::string>& warnings, std::size_t& cells)
        : file_{target}, sources_{sources}, warnings_{warnings}, cells_{cells}, open_{target.path} {}

    void read_map(const TiledElement& map);
    /// Returns its index. It follows a `source`.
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
    /// The file that `key` names, from the one that is being read.
    std::filesystem::path file_named(const TiledElement& element, std::string_view key);
    /// Calls `read` with the file's root and its size. `origin` is where it is named.
    void within(const std::filesystem::path& file, TiledText::Kind kind, const TiledElement& origin,
                const std::function<void(const TiledElement&, std::size_t)>& read);

    // In tiled_objects.cpp.
    MapFile::Object read_object(const TiledElement& element, const MapFile::Numbering& numbering);
    const Template& template_of(const TiledElement& element);

    MapFile& file_;
    Sources& sources_;
    std::vector<std::string>& warnings_;
    std::size_t& cells_;
    std::vector<std::filesystem::path> open_;  ///< The files that are being read, the innermost last.
    std::map<std::filesystem::path, std::size_t> tileset_in_;
    std::map<std::filesystem::path, Template> templates_;
    std::size_t copied_bytes_ = 0;  ///< From templates into objects.
};

/// Adds the element's custom properties, over those that are there.
void read_tiled_properties(const TiledElement& holder, Properties& properties);
/// Adds those of JSON from before Tiled 1.2: an object of values.
void read_plain_properties(const Json& values, Properties& properties);
/// "class", or "type" as it was called before and after Tiled 1.9.
std::string read_tiled_class(const TiledElement& element, std::string_view absent = {});

}  // namespace batchwork
