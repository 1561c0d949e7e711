#pragma once

#include "formats/parse/document_reader.hpp"

namespace batchwork {

/// Reads a scene file's "images", "sheets" and "fonts". `filter` is the default for entries that name none.
void read_assets(const Json& root, Filter filter, const std::filesystem::path& folder, DocumentReader& reading);

}  // namespace batchwork
