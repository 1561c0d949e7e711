#pragma once

#include <filesystem>
#include <map>
#include <random>
#include <set>
#include <span>
#include <string>
#include <vector>

namespace batchwork {

/// Writes a set of files under temporary names beside their destinations, and then renames them into place. The
/// destructor deletes any that were not committed.
class StagedFiles {
public:
    StagedFiles() = default;
    StagedFiles(const StagedFiles&) = delete;
    StagedFiles& operator=(const StagedFiles&) = delete;
    ~StagedFiles();

    /// Writes the temporary file for `file`, creating any missing folders.
    void write(const std::filesystem::path& file, const std::string& bytes);
    /// Renames the files into place, in the order written. Each destination always holds a whole file, old or new.
    void commit();

    /// Returns whether `file` is a temporary file that an interrupted process left behind.
    static bool is_abandoned(const std::filesystem::directory_entry& file);

private:
    struct StagedFile {
        std::filesystem::path written;
        std::filesystem::path place;
    };
    std::vector<StagedFile> staged_;
    std::set<std::filesystem::path> places_;
    std::random_device random_;
};

/// The files that a command has read and must not overwrite.
class InputFiles {
public:
    explicit InputFiles(std::span<const std::filesystem::path> files);

    /// Returns whether `file` is an input, even if it is reached through a link or another spelling of its path.
    bool contains(const std::filesystem::path& file) const;
    /// Throws if `file` is an input or a folder.
    void check_output(const std::filesystem::path& file) const;

private:
    std::multimap<std::uintmax_t, std::filesystem::path> by_size_;
};

}  // namespace batchwork
