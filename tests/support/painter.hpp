#pragma once

#include <batchwork/batchwork.hpp>
#include <vector>

namespace test {

struct Painting {
    batchwork::Bitmap picture;  ///< Premultiplied.
    std::vector<int> layers;    ///< How many sprites touched each pixel.
};

/// What the manual says a scene looks like, worked out pixel by pixel from the public API alone: no trimming,
/// culling, pages or batches. Of the figures it knows meshes, polygons and rectangles of whole pixels.
Painting paint(const batchwork::Scene& scene, const batchwork::View& view);

}  // namespace test
