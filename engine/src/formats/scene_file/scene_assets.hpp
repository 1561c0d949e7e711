#pragma once

#include "formats/parse/reading.hpp"

namespace batchwork {

/// Reads a scene file's "images", "sheets" and "fonts". `filter` is the default for entries that name none.
void read_assets(const Json& root, Filter filter, const std::filesystem::path& folder, Reading& reading);

}  // namespace batchwork
