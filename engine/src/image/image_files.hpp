#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "batchwork/images.hpp"
#include "image/pixels.hpp"

namespace batchwork {

struct ImageFile {
    std::filesystem::path path;
    ImageOptions options;
};

struct FolderListing {
    std::vector<ImageFile> images;  ///< Named and sorted by relative path, and tagged `folder`.
    std::vector<std::filesystem::path> folders;
    std::vector<std::filesystem::path> unread;  ///< Images in unsupported formats.
    std::vector<std::filesystem::path> others;  ///< Files that are not images, by relative path.
};

/// Returns the tags for the images in a folder, given its path relative to the folder that was searched.
Tags folder_tags(const std::filesystem::path& relative);

/// Lists a folder recursively. Skips names that start with a dot, such as the "._" files of macOS.
FolderListing list_folder(const std::filesystem::path& folder);

/// Decodes the files in parallel. Throws before decoding any if they total more than `limits::document_pixels`.
std::vector<std::shared_ptr<const Pixels>> load_pixels(std::span<const std::filesystem::path> files);

}  // namespace batchwork
