#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include "batchwork/export.hpp"
#include "formats/export/manifest.hpp"

namespace batchwork {

struct AtlasExport::Parts {
    Layout layout;
    AtlasFormat format = AtlasFormat::json;
    Manifest manifest;
    std::vector<OutputFile> files;  ///< The pages in use, then their descriptors, then the manifest.
    ExportSummary summary;
    std::vector<std::filesystem::path> inputs;

    /// Returns the file names for each page, each of which starts with `stem`.
    std::vector<Manifest::PageFiles> file_names(std::string_view stem) const;
};

}  // namespace batchwork
