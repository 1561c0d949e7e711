#pragma once

#include <string>
#include <string_view>

#include "batchwork/bitmap.hpp"

namespace batchwork {

/// Reads only the header, and says whether that went well.
bool stb_measure(std::string_view bytes, glm::ivec2& size);
/// Returns null, or why it failed.
const char* stb_decode(std::string_view bytes, Bitmap& out);
std::string stb_encode_png(const Bitmap& bitmap);

}  // namespace batchwork
