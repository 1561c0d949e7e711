#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <string_view>

#include "image/image_files.hpp"

namespace batchwork {

inline constexpr std::string_view manifest_name = "manifest.json";
/// Pages are "atlas-0.png" and so on.
inline constexpr std::string_view export_stem = "atlas";
/// Starts the names of the files that stand in for an export while it is being replaced.
inline constexpr std::string_view interim_prefix = "batchwork-interim-";

/// The names of the pages and descriptors that the manifest in `folder` owns. None if it has no readable one.
/// Whatever the manifest says, these are only names such as an export gives.
std::set<std::string> exported_files(const std::filesystem::path& folder);

/// Takes the files of exports out of the listing of `root`, unless it has no other images.
/// Returns the folders that had any.
std::set<std::filesystem::path> leave_out_exports(const std::filesystem::path& root, FolderListing& listing);

}  // namespace batchwork
