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

/// Tracks the files that a document was read from. It remembers the state of each, so that a reload decodes only the
/// images that have changed.
class SourceFiles {
public:
    std::string read(const std::filesystem::path& file);
    FolderListing list(const std::filesystem::path& folder);
    std::vector<std::shared_ptr<const Pixels>> pixels(std::span<const std::filesystem::path> files);

    /// Returns the file's shader. The handle stays the same for as long as the document uses the file, so its last good
    /// version survives a reload.
    Shader shader(const std::filesystem::path& file);

    /// Resolves the path `written` relative to `folder`, accepting either kind of slash and any letter case. Throws if
    /// there is no match, or several that differ only in case.
    std::filesystem::path resolve(const std::filesystem::path& folder, std::string_view written);
    /// Works like `resolve`, but returns the path that the file would have if it does not exist.
    std::filesystem::path locate(const std::filesystem::path& folder, std::string_view written);

    /// Checks up to `most` files, continuing where the previous call stopped. Returns whether any has changed since it
    /// was last checked.
    bool changed(std::size_t most);

    /// Call the first before reading a document and the second after success, which forgets files that are no longer
    /// used.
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
    /// For each folder, its entries by case-folded name.
    std::map<std::filesystem::path, std::multimap<std::string, std::filesystem::path>> listings_;
};

}  // namespace batchwork
