#pragma once

#include <span>
#include <string>
#include <vector>

#include "atlas/layout/layout.hpp"
#include "batchwork/export.hpp"
#include "formats/export/manifest.hpp"

namespace batchwork {

/// Returns the file extension of the format's descriptors, including the dot.
std::string_view extension_of(AtlasFormat format);

/// Throws unless the format can store every image's name and keep the names distinct.
void check_frame_names(const ImageList& images, AtlasFormat format);

/// Returns the descriptor files, which tell an engine where the layout's named images are. `names` is indexed by page.
/// Pages that have the same descriptor name share one file.
std::vector<OutputFile> write_descriptors(const Layout& layout, AtlasFormat format,
                                          std::span<const Manifest::PageFiles> names);

}  // namespace batchwork
