#pragma once

#include "formats/parse/reading.hpp"

namespace batchwork {

/// `folder` is the one that the file's paths start from.
void read_scene_file(const Json& root, const std::filesystem::path& folder, Reading& reading);

}  // namespace batchwork
