#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "batchwork/bitmap.hpp"

namespace batchwork {

/// Throws unless both sides are from 1 to `limits::side`.
void check_image_size(std::string_view name, std::int64_t width, std::int64_t height);

void premultiply(std::span<Color> pixels);

}  // namespace batchwork
