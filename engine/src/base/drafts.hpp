#pragma once

#include <filesystem>
#include <map>
#include <random>
#include <set>
#include <span>
#include <string>
#include <vector>

namespace batchwork {

/// Files written beside their places. Those that were not moved in are deleted.
class Drafts {
public:
    Drafts() = default;
    Drafts(const Drafts&) = delete;
    Drafts& operator=(const Drafts&) = delete;
    ~Drafts();

    /// Makes missing folders.
    void write(const std::filesystem::path& file, const std::string& bytes);
    /// In the order written. Each file is at all times either the old one or the new one, whole.
    void move_in();

    /// Whether this is a draft that a stopped process left behind.
    static bool is_abandoned(const std::filesystem::directory_entry& file);

private:
    struct Draft {
        std::filesystem::path written;
        std::filesystem::path place;
    };
    std::vector<Draft> drafts_;
    std::set<std::filesystem::path> places_;
    std::random_device random_;
};

/// The files that a command has read, which it must leave as they are.
class Inputs {
public:
    explicit Inputs(std::span<const std::filesystem::path> files);

    /// Sees through links and other spellings of the path.
    bool contains(const std::filesystem::path& file) const;
    /// Throws if `file` is one of them, or a folder.
    void check_output(const std::filesystem::path& file) const;

private:
    std::multimap<std::uintmax_t, std::filesystem::path> by_size_;
};

}  // namespace batchwork
