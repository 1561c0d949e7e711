#pragma once

#include "formats/parse/reading.hpp"

namespace batchwork {

/// A scene file's "atlas".
void read_atlas(const Json& atlas, const std::filesystem::path& folder, Reading& reading);

}  // namespace batchwork
