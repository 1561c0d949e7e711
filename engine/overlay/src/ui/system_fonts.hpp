#pragma once

#include <set>
#include <string>
#include <vector>

namespace batchwork::hud {

struct FontFile {
    std::string bytes;
    int index = 0;  ///< The index of the font within a font collection.
};

/// Loads the system's sans-serif font, followed by fallback fonts for the characters that it lacks. Returns an empty
/// list if the system has no fonts. It is slow, so call it from a task.
std::vector<FontFile> load_system_fonts(const std::set<char32_t>& characters);

}  // namespace batchwork::hud
