#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "batchwork/sheet.hpp"
#include "formats/parse/sources.hpp"
#include "image/cut.hpp"

namespace batchwork {

class Xml;

/// What a sheet's descriptor says, in any format.
struct SheetFile {
    struct Page {
        std::filesystem::path descriptor;
        std::string image;  ///< As written.
        bool premultiplied = false;
        Filter filter = Filter::linear;
        std::filesystem::path file{};  ///< Once found.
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

    /// On the last page.
    Frame& add_frame(std::string_view name);
};

/// A glance, to tell which files are worth parsing.
bool looks_like_sheet(std::string_view bytes);

/// Nothing for a well-formed file of another kind. Finds the pages, and makes the names unique.
std::optional<SheetFile> parse_sheet(const std::filesystem::path& file, std::string_view bytes,
                                     const std::filesystem::path& page, Sources& sources,
                                     std::vector<std::string>& warnings);

/// A descriptor, or with `options.grid` an image. Throws for a file of another kind.
SheetFile read_sheet(const std::filesystem::path& file, const SheetOptions& options, Sources& sources,
                     std::vector<std::string>& warnings);

std::vector<std::filesystem::path> page_files(const SheetFile& sheet);

// One reader for each format. Those that return a flag say whether the file was a sheet.
bool read_json_sheet(std::string_view bytes, SheetFile& sheet, Sources& sources);
bool read_plist_sheet(const Xml& root, SheetFile& sheet);
void read_xml_sheet(const Xml& root, SheetFile& sheet);
bool looks_like_gdx_sheet(std::string_view text);
void read_gdx_sheet(std::string_view text, SheetFile& sheet);

/// Rounds. A value far outside any page stays so, without overflowing.
glm::ivec2 whole_pair(glm::dvec2 pair);

/// `corners` is x, y, x, y and so on. Nothing if an index is not that of a corner, or a triangle is incomplete.
std::optional<std::vector<glm::dvec2>> triangles_of(std::span<const double> corners, std::span<const double> indices);

/// A name without its extension and the number at its end: "walk" for "walk_07.png".
std::string_view stem_of_frame(std::string_view name);

}  // namespace batchwork
