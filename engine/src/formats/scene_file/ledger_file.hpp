#pragma once

#include "formats/parse/document_reader.hpp"

namespace batchwork {

/// Reads a ledger file into the document. Its paths are relative to `folder`.
void read_ledger(const Json& root, const std::filesystem::path& folder, DocumentReader& reading);

}  // namespace batchwork
