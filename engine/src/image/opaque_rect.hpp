#pragma once

#include "base/rect.hpp"
#include "batchwork/bitmap.hpp"

namespace batchwork {

/// A large rectangle of opaque pixels within `area`: the largest for a convex shape. It may be empty. O(pixels).
Rect opaque_rect(const Bitmap& bitmap, const Rect& area);

}  // namespace batchwork
