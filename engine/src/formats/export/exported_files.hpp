#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <string_view>

#include "image/image_files.hpp"

namespace batchwork {

inline constexpr std::string_view manifest_name = "manifest.json";
/// The start of exported file names, such as "atlas-0.png".
inline constexpr std::string_view export_stem = "atlas";
/// The prefix of the files that stand in for an export while it is being replaced.
inline constexpr std::string_view interim_prefix = "batchwork-interim-";

/// Returns the names of the pages and descriptors that the manifest in `folder` owns, or none if there is no readable
/// manifest. Names that an export could not have produced are ignored, whatever the manifest says.
std::set<std::string> exported_files(const std::filesystem::path& folder);

/// Removes exported files from the listing of `root`, unless it has no other images. Returns the folders that contained
/// any.
std::set<std::filesystem::path> leave_out_exports(const std::filesystem::path& root, FolderListing& listing);

}  // namespace batchwork
