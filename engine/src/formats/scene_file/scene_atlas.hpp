#pragma once

#include "formats/parse/document_reader.hpp"

namespace batchwork {

/// Reads a scene file's "atlas" settings into the document.
void read_atlas(const Json& atlas, const std::filesystem::path& folder, DocumentReader& reading);

}  // namespace batchwork
