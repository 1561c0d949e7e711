#pragma once

#include <string>

#include "batchwork/comparison.hpp"

namespace batchwork::analysis {

/// As JSON, what the report's scripts draw the screens and the pages from. engine/report/data.js reads it.
std::string report_data(const Comparison& comparison, const Document& document, Atlases& atlases);

}  // namespace batchwork::analysis
