#pragma once

#include <span>
#include <string>
#include <vector>

#include "atlas/layout/layout.hpp"
#include "batchwork/export.hpp"
#include "formats/export/manifest.hpp"

namespace batchwork {

/// With its dot.
std::string_view extension_of(AtlasFormat format);

/// Throws unless the format can hold each image's name, and tell it from the others.
void check_frame_names(const ImageList& images, AtlasFormat format);

/// The files that tell an engine where the layout's named images lie. `names` are by page; pages with one
/// descriptor's name share it.
std::vector<OutputFile> write_descriptors(const Layout& layout, AtlasFormat format,
                                          std::span<const Manifest::PageFiles> names);

}  // namespace batchwork
