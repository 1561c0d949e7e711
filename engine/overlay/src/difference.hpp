#pragma once

#include <batchwork/bitmap.hpp>
#include <cstddef>

namespace batchwork::hud {

/// The pixel-by-pixel comparison of two pictures of the same size. Sampling an image from a different atlas page may
/// round differently, so differences of up to `rounding` out of 255 are counted separately.
struct Difference {
    static constexpr int rounding = 2;

    Difference(const Bitmap& a, const Bitmap& b);

    /// Returns whether the pictures count as the same: 99.9% of their pixels differ by at most `rounding`.
    bool same_picture() const { return beyond_rounding * 1000 <= map.pixels.size(); }

    std::size_t differing = 0;
    std::size_t beyond_rounding = 0;
    int largest = 0;
    /// The first picture in dim grey, with rounding differences in blue and larger differences in magenta.
    Bitmap map;
};

}  // namespace batchwork::hud
