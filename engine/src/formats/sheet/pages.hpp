#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "formats/parse/source_files.hpp"
#include "image/cut.hpp"

namespace batchwork {

/// Finds the page image that a sheet or font names. The name is often wrong, so this tries it relative to the
/// descriptor's folder, then without its own folders, and then, for a descriptor's `only` page, the descriptor's stem.
/// Adds a warning if it substitutes another file.
std::filesystem::path find_page(SourceFiles& sources, const std::filesystem::path& descriptor, std::string_view written,
                                bool only, std::vector<std::string>& warnings);

/// Decodes the pages in parallel.
std::vector<SourcePage> load_pages(SourceFiles& sources, std::span<const std::filesystem::path> files);

/// Returns the part of an error message that says that `rect` lies outside the page.
std::string describe_out_of_bounds(const SourcePage& page, const Rect& rect);

}  // namespace batchwork
