#pragma once

#include <filesystem>
#include <set>
#include <vector>

#include "formats/parse/document_reader.hpp"
#include "formats/sheet/sheet_file.hpp"
#include "formats/tiled/tiled_input.hpp"

namespace batchwork {

/// Collects descriptor files, which are sheets, maps and fonts, from a folder or from a single input.
class Descriptors {
public:
    /// Images are named by their paths relative to `folder`. If `filter` is set, it overrides each file's own.
    Descriptors(std::filesystem::path folder, std::optional<Filter> filter, DocumentReader& reading)
        : folder_{std::move(folder)}, filter_{filter}, reading_{reading} {}

    /// Reads the file if it is a descriptor, and returns whether it is. `tags` are given to its images.
    bool read(const std::filesystem::path& relative, std::string_view bytes, const Tags& tags);

    /// Returns whether a descriptor that was read refers to this file, for example as a page.
    bool uses(const std::filesystem::path& file) const { return used_.contains(file.lexically_normal()); }

    /// Adds all frames and tiles to the document. If one of a sheet's names is already taken, all its names are
    /// prefixed with the sheet's path.
    std::vector<Image> add_frames();
    /// Returns the maps that were read, without standalone tilesets. Call it after `add_frames`.
    std::vector<LoadedMap> take_maps();

private:
    struct Found {
        std::filesystem::path relative;
        SheetFile sheet;
        Tags tags;
    };

    std::filesystem::path folder_;
    std::optional<Filter> filter_;
    DocumentReader& reading_;
    std::vector<Found> sheets_;
    std::vector<std::pair<LoadedMap, Tags>> maps_;
    std::set<std::filesystem::path> used_;
};

/// Returns whether a file could be a descriptor, and so is worth opening.
bool may_be_descriptor(const std::filesystem::path& file);

}  // namespace batchwork
