#pragma once

#include <filesystem>
#include <glm/vec2.hpp>
#include <string_view>

namespace batchwork {

/// Whether the bytes start as a picture does, in a format that we read or one that we refuse by name.
/// A TGA has no such start.
bool starts_as_picture(std::string_view bytes);

enum class PictureExtension { none, read, refused };

PictureExtension picture_extension(const std::filesystem::path& file);

/// Reads only the header. Throws for what `decode_image` would refuse on seeing it.
glm::ivec2 encoded_size(std::string_view bytes, std::string_view name);

}  // namespace batchwork
