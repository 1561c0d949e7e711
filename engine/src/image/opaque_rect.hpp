#pragma once

#include "base/rect.hpp"
#include "batchwork/bitmap.hpp"

namespace batchwork {

/// Returns a large rectangle of opaque pixels within `area`, which may be empty. For a convex shape it is the largest
/// one. O(pixels).
Rect opaque_rect(const Bitmap& bitmap, const Rect& area);

}  // namespace batchwork
