#pragma once

#include <batchwork/bitmap.hpp>
#include <cstddef>

namespace batchwork::hud {

/// How two pictures of one size differ. Sampling from other pages may round otherwise, by up to `rounding` in 255.
struct Difference {
    static constexpr int rounding = 2;

    Difference(const Bitmap& a, const Bitmap& b);

    /// Whether batching has kept its promise: 99.9% of the pixels are within `rounding`.
    bool same_picture() const { return beyond_rounding * 1000 <= map.pixels.size(); }

    std::size_t differing = 0;
    std::size_t beyond_rounding = 0;
    int largest = 0;
    Bitmap map;  ///< The picture in dim grey, with pixels that only round otherwise in blue, and the rest in magenta.
};

}  // namespace batchwork::hud
