#pragma once

#include <filesystem>
#include <glm/vec2.hpp>
#include <string_view>

namespace batchwork {

/// Returns whether the bytes start with the signature of an image format that is supported or is refused by name. TGA
/// files have no signature.
bool has_image_signature(std::string_view bytes);

enum class ImageExtension { none, read, refused };

ImageExtension image_extension(const std::filesystem::path& file);

/// Returns the image's size, reading only its header. Throws for any header that `decode_image` would refuse.
glm::ivec2 encoded_size(std::string_view bytes, std::string_view name);

}  // namespace batchwork
