#include "batchwork/files.hpp"

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <fstream>
#include <system_error>

#include "base/fail.hpp"
#include "base/staged_files.hpp"
#include "batchwork/limits.hpp"

namespace batchwork {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view draft_prefix = ".batchwork-";

std::error_code last_error() {
    return {errno, std::generic_category()};
}

void check_written(const fs::path& file, const std::error_code& error) {
    if (error) {
        fail("{}: cannot be written: {}", utf8_of(file), error.message());
    }
}

std::error_code write_bytes(const fs::path& file, const std::string& bytes) {
    std::ofstream stream{file, std::ios::binary};
    stream.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
    stream.close();
    return stream ? std::error_code{} : last_error();
}

}  // namespace

StagedFiles::~StagedFiles() {
    for (const StagedFile& draft : staged_) {
        std::error_code ignored;
        fs::remove(draft.written, ignored);
    }
}

void StagedFiles::write(const fs::path& file, const std::string& bytes) {
    std::error_code error;
    const fs::path place = fs::weakly_canonical(fs::absolute(file), error);
    check_written(file, error);
    if (!places_.insert(place).second) {
        fail("{}: is named for two outputs; give each a name of its own", utf8_of(file));
    }
    fs::create_directories(place.parent_path(), error);
    check_written(file, error);
    staged_.push_back(
        {place.parent_path() / fmt::format("{}{:08x}{:08x}.tmp", draft_prefix, random_(), random_()), place});
    check_written(file, write_bytes(staged_.back().written, bytes));
}

void StagedFiles::commit() {
    for (const StagedFile& draft : staged_) {
        std::error_code error;
        fs::rename(draft.written, draft.place, error);
        check_written(draft.place, error);
    }
    staged_.clear();
}

bool StagedFiles::is_abandoned(const fs::directory_entry& file) {
    const std::string name = utf8_of(file.path().filename());
    std::error_code error;
    return name.starts_with(draft_prefix) && name.ends_with(".tmp") &&
           file.last_write_time(error) < fs::file_time_type::clock::now() - std::chrono::minutes{1};
}

InputFiles::InputFiles(std::span<const fs::path> files) {
    for (const fs::path& file : files) {
        std::error_code ignored;
        by_size_.emplace(fs::file_size(file, ignored), file);
    }
}

bool InputFiles::contains(const fs::path& file) const {
    std::error_code error;
    const auto [first, last] = by_size_.equal_range(fs::file_size(file, error));
    return !error &&
           std::any_of(first, last, [&](const auto& input) { return fs::equivalent(file, input.second, error); });
}

void InputFiles::check_output(const fs::path& file) const {
    if (std::error_code ignored; fs::is_directory(file, ignored)) {
        fail("{}: is a folder; name a file to write", utf8_of(file));
    }
    if (contains(file)) {
        fail("{}: is one of the inputs; write somewhere else", utf8_of(file));
    }
}

fs::path path_from_utf8(std::string_view text) {
    return std::u8string{text.begin(), text.end()};
}

std::string utf8_of(const fs::path& path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

std::string read_file(const fs::path& file) {
    std::error_code error;
    const std::uintmax_t size = fs::file_size(file, error);
    if (error) {
        fail("{}: cannot be read: {}", utf8_of(file), error.message());
    }
    if (size > limits::file_bytes) {
        fail("{}: is {} MiB, over the limit of {} MiB for a file", utf8_of(file), size >> 20, limits::file_bytes >> 20);
    }
    std::string bytes(size, '\0');
    std::ifstream stream{file, std::ios::binary};
    if (!stream.read(bytes.data(), static_cast<std::streamsize>(size))) {
        fail("{}: cannot be read: {}", utf8_of(file), stream.eof() ? "it shrank while open" : last_error().message());
    }
    return bytes;
}

void write_files(std::span<const OutputFile> files, std::span<const fs::path> inputs) {
    const InputFiles clamps_in_shader{inputs};
    StagedFiles staged;
    for (const OutputFile& file : files) {
        // A pipe or a device cannot be replaced, and holds nothing to lose.
        if (std::error_code ignored; fs::is_other(file.path, ignored)) {
            check_written(file.path, write_bytes(file.path, file.bytes));
        } else {
            clamps_in_shader.check_output(file.path);
            staged.write(file.path, file.bytes);
        }
    }
    staged.commit();
}

}  // namespace batchwork
