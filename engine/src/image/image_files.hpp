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
    std::vector<ImageFile> images;  ///< By name: the relative path. Tagged `folder`.
    std::vector<std::filesystem::path> folders;
    std::vector<std::filesystem::path> unread;  ///< Pictures in formats that we refuse.
    std::vector<std::filesystem::path> others;  ///< Files that are not pictures, by relative path.
};

/// For the images in a folder, by its path from the one that was searched.
Tags folder_tags(const std::filesystem::path& relative);

/// Searches recursively. Passes over names that start with a dot, such as the "._" files of macOS.
FolderListing list_folder(const std::filesystem::path& folder);

/// Decodes in parallel. Refuses, before decoding any, files that hold more than `limits::document_pixels` in all.
std::vector<std::shared_ptr<const Pixels>> load_pixels(std::span<const std::filesystem::path> files);

}  // namespace batchwork
