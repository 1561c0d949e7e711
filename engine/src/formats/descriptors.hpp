#pragma once

#include <filesystem>
#include <set>
#include <vector>

#include "formats/parse/reading.hpp"
#include "formats/sheet/sheet_file.hpp"
#include "formats/tiled/tiled_input.hpp"

namespace batchwork {

/// The files that describe images, such as sheets, maps and fonts, among those of a folder or alone as the input.
class Descriptors {
public:
    /// Names are given by the paths from `folder`. `filter` is in place of each file's own.
    Descriptors(std::filesystem::path folder, std::optional<Filter> filter, Reading& reading)
        : folder_{std::move(folder)}, filter_{filter}, reading_{reading} {}

    /// Says whether the file is one. `tags` are for its images.
    bool read(const std::filesystem::path& relative, std::string_view bytes, const Tags& tags);

    /// Whether the file is part of one that was read, as a page is.
    bool uses(const std::filesystem::path& file) const { return used_.contains(file.lexically_normal()); }

    /// Adds the frames and the tiles. A sheet with a name that is taken puts its own path before each of its names.
    std::vector<Image> add_frames();
    /// After `add_frames`. Tilesets are left out.
    std::vector<ReadMap> take_maps();

private:
    struct Found {
        std::filesystem::path relative;
        SheetFile sheet;
        Tags tags;
    };

    std::filesystem::path folder_;
    std::optional<Filter> filter_;
    Reading& reading_;
    std::vector<Found> sheets_;
    std::vector<std::pair<ReadMap, Tags>> maps_;
    std::set<std::filesystem::path> used_;
};

/// Whether a file in a folder is worth opening to see.
bool may_be_descriptor(const std::filesystem::path& file);

}  // namespace batchwork
