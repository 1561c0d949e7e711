#pragma once

#include <filesystem>
#include <string_view>

namespace fuzz {

/// Gives `bytes` to a reader, then records and counts a frame of what came of them. Needs no OpenGL. Readers are
/// named as the folders in seeds/ are. Throws `batchwork::Error` for input that is refused; anything else is a fault.
/// `folder` must have been given to `prepare`.
void read(std::string_view reader, std::string_view bytes, const std::filesystem::path& folder);

/// Fills `folder` with the files that the seeds name.
void prepare(const std::filesystem::path& folder);

}  // namespace fuzz
