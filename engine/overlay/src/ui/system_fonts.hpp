#pragma once

#include <set>
#include <string>
#include <vector>

namespace batchwork::hud {

struct FontFile {
    std::string bytes;
    int index = 0;  ///< Of the font in a collection.
};

/// The system's sans-serif font, then others for the characters that it lacks. Empty if the system has none.
/// Slow enough to belong on a worker thread.
std::vector<FontFile> load_system_fonts(const std::set<char32_t>& characters);

}  // namespace batchwork::hud
