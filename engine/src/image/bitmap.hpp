#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "batchwork/bitmap.hpp"

namespace batchwork {

/// Throws unless both sides are from 1 to `limits::side`.
void check_image_size(std::string_view name, std::int64_t width, std::int64_t height);

/// That, and throws unless it has as many pixels as its size says.
void check_bitmap(std::string_view name, const Bitmap& bitmap);

void premultiply(std::span<Color> pixels);

}  // namespace batchwork
