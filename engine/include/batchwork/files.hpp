#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>

#include "batchwork/api.hpp"

namespace batchwork {

BATCHWORK_API std::filesystem::path path_from_utf8(std::string_view text);

/// With forward slashes on every system.
BATCHWORK_API std::string utf8_of(const std::filesystem::path& path);

BATCHWORK_API std::string read_file(const std::filesystem::path& file);

struct OutputFile {
    std::filesystem::path path;
    std::string bytes;
};

/// Writes every file beside its place and only then moves them in, in order, so a failure leaves earlier files
/// whole. Makes missing folders. Refuses to replace any of `inputs`.
BATCHWORK_API void write_files(std::span<const OutputFile> files, std::span<const std::filesystem::path> inputs = {});

}  // namespace batchwork
