#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "formats/parse/sources.hpp"
#include "image/cut.hpp"

namespace batchwork {

/// The image that a sheet or font names, which is often wrong. Tries the name from the descriptor's folder, then
/// without its own folders, then, for a descriptor's `only` page, the descriptor's stem. A warning says which file
/// stood in.
std::filesystem::path find_page(Sources& sources, const std::filesystem::path& descriptor, std::string_view written,
                                bool only, std::vector<std::string>& warnings);

/// Decodes in parallel.
std::vector<SourcePage> load_pages(Sources& sources, std::span<const std::filesystem::path> files);

/// For a message that says that `rect` is not on the page.
std::string outside_of(const SourcePage& page, const Rect& rect);

}  // namespace batchwork
