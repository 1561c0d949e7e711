#pragma once

#include "formats/parse/reading.hpp"

namespace batchwork {

/// A scene file's "images", "sheets" and "fonts". `filter` is for those that name none.
void read_assets(const Json& root, Filter filter, const std::filesystem::path& folder, Reading& reading);

}  // namespace batchwork
