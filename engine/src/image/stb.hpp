#pragma once

#include <string>
#include <string_view>

#include "batchwork/bitmap.hpp"

namespace batchwork {

/// Reads the image's size from its header. Returns whether it succeeded.
bool stb_measure(std::string_view bytes, glm::ivec2& size);
/// Decodes the image into `out`. Returns null on success, or the reason for the failure.
const char* stb_decode(std::string_view bytes, Bitmap& out);
std::string stb_encode_png(const Bitmap& bitmap);

}  // namespace batchwork
