#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "batchwork/material.hpp"
#include "image/image_files.hpp"

namespace batchwork {

/// The files behind a document. It remembers each as it was when read, so that reading the document again decodes
/// only the images that changed.
class Sources {
public:
    std::string read(const std::filesystem::path& file);
    FolderListing list(const std::filesystem::path& folder);
    std::vector<std::shared_ptr<const Pixels>> pixels(std::span<const std::filesystem::path> files);

    /// The same handle for as long as the document uses the file, so that its last good version outlives a reload.
    Shader shader(const std::filesystem::path& file);

    /// The file or folder that `written` names from `folder`, with either kind of slash and in any letter case.
    /// Throws if there is none, or several that differ only in case.
    std::filesystem::path resolve(const std::filesystem::path& folder, std::string_view written);
    /// The same, but if there is none, where it would be.
    std::filesystem::path locate(const std::filesystem::path& folder, std::string_view written);

    /// Whether any of the next `most` files, in turn, differs from when it was last looked at.
    bool changed(std::size_t most);

    /// Call before reading a document, and after success: files that it no longer uses are forgotten.
    void begin_reading();
    std::vector<std::filesystem::path> finish_reading();

private:
    struct Stamp {
        std::filesystem::file_time_type time{};
        std::uintmax_t size = 0;

        explicit Stamp(const std::filesystem::path& path);
        bool operator==(const Stamp&) const = default;
    };

    struct Source {
        Stamp stamp;
        std::shared_ptr<const Pixels> pixels{};
        bool used = true;
    };

    Source& watch(const std::filesystem::path& path);
    std::filesystem::path child_in_any_case(const std::filesystem::path& folder, const std::filesystem::path& name);

    std::map<std::filesystem::path::string_type, Source> sources_;
    std::filesystem::path::string_type last_checked_;
    std::map<std::filesystem::path, Shader> shaders_;
    /// By folder, its entries by folded name.
    std::map<std::filesystem::path, std::multimap<std::string, std::filesystem::path>> listings_;
};

}  // namespace batchwork
