#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "batchwork/sheet.hpp"
#include "formats/parse/source_files.hpp"
#include "image/cut.hpp"

namespace batchwork {

class Xml;

/// The contents of a sprite sheet's descriptor, in any format.
struct SheetFile {
    struct Page {
        std::filesystem::path descriptor;
        std::string image;  ///< The image's name as the descriptor gives it.
        bool premultiplied = false;
        Filter filter = Filter::linear;
        std::filesystem::path file{};  ///< The image's path, once it has been resolved.
    };

    struct Frame {
        std::string name;
        std::size_t page = 0;
        Cut cut{};
        std::optional<glm::vec2> pivot{};
        glm::ivec4 borders{};
        double seconds = 0;  ///< 0 if the sheet does not say.
    };

    struct Sequence {
        std::string name;
        std::vector<std::size_t> frames{};
        bool loop = true;
    };

    std::filesystem::path path;
    std::vector<Page> pages{};
    std::vector<Frame> frames{};
    std::vector<Sequence> sequences{};
    double scale = 1;

    /// Adds a frame on the last page.
    Frame& add_frame(std::string_view name);
};

/// Returns whether the file may be a sheet. It is a quick test for which files are worth parsing.
bool looks_like_sheet(std::string_view bytes);

/// Parses a descriptor, finds its pages and makes its frame names unique. Returns nothing for a well-formed file of
/// another kind.
std::optional<SheetFile> parse_sheet(const std::filesystem::path& file, std::string_view bytes,
                                     const std::filesystem::path& page, SourceFiles& sources,
                                     std::vector<std::string>& warnings);

/// Reads a descriptor, or an image if `options.grid` is set. Throws for a file of another kind.
SheetFile read_sheet(const std::filesystem::path& file, const SheetOptions& options, SourceFiles& sources,
                     std::vector<std::string>& warnings);

std::vector<std::filesystem::path> page_files(const SheetFile& sheet);

// Each of these reads one format. Those that return a bool report whether the file was a sheet.
bool read_json_sheet(std::string_view bytes, SheetFile& sheet, SourceFiles& sources);
bool read_plist_sheet(const Xml& root, SheetFile& sheet);
void read_xml_sheet(const Xml& root, SheetFile& sheet);
bool looks_like_gdx_sheet(std::string_view text);
void read_gdx_sheet(std::string_view text, SheetFile& sheet);

/// Rounds to whole pixels. A value far outside any page is clamped so that it stays outside without overflowing.
glm::ivec2 round_to_pixels(glm::dvec2 pair);

/// Expands an indexed mesh into triangles. `corners` holds x and y in turn. Returns nothing if an index is invalid or a
/// triangle is incomplete.
std::optional<std::vector<glm::dvec2>> triangles_of(std::span<const double> corners, std::span<const double> indices);

/// Returns a frame's name without its extension and trailing number, such as "walk" for "walk_07.png".
std::string_view stem_of_frame(std::string_view name);

}  // namespace batchwork
