#pragma once

#include <string>
#include <vector>

#include "formats/parse/document_reader.hpp"
#include "formats/sheet/sheet_file.hpp"

namespace batchwork {

/// Adds the frames and the animations to the document. The animations are named "`id`/name".
std::vector<Image> add_sheet(const SheetFile& sheet, const std::string& id, const SheetOptions& options,
                             const std::optional<Json>& origin, DocumentReader& reading);

}  // namespace batchwork
