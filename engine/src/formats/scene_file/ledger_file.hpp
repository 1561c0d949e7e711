#pragma once

#include "formats/parse/reading.hpp"

namespace batchwork {

/// `folder` is the one that the ledger's paths start from.
void read_ledger(const Json& root, const std::filesystem::path& folder, Reading& reading);

}  // namespace batchwork
