#pragma once

#include "formats/parse/reading.hpp"

namespace batchwork {

/// Reads a scene file's "atlas" settings into the document.
void read_atlas(const Json& atlas, const std::filesystem::path& folder, Reading& reading);

}  // namespace batchwork
