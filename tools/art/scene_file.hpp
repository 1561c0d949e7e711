#pragma once

#include <filesystem>
#include <span>

#include "gallery.hpp"
#include "screens/stage.hpp"

namespace art {

/// Writes a scene file with one image or node to a line, so that it diffs well.
/// Throws if the file cannot be written or a sprite names a picture that the gallery lacks.
void write_scene_file(const std::filesystem::path& path, const Gallery& gallery, std::span<const Stage> stages);

}  // namespace art
