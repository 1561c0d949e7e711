#pragma once

#include <cstddef>
#include <cstdint>

#include "atlas/layout/layout.hpp"
#include "batchwork/bitmap.hpp"

namespace batchwork {

struct ComposeOptions {
    bool premultiply = true;  ///< If false, images with straight alpha keep their original bytes.
    bool clockwise = true;    ///< The direction in which rotated images are rotated.
};

/// Writes `part` of an image's cell, in the coordinates of its page, to `out` as rows `stride` pixels apart. An
/// untrimmed side is extruded into its gutter and a trimmed side gets a transparent one, so sampling the page gives the
/// same result as sampling the image alone. The picture of a cached group has no pixels here, and writes nothing.
void compose_cell(const Layout& layout, std::uint32_t image, const Rect& part, const ComposeOptions& options,
                  Color* out, std::size_t stride);

/// Returns the part of an image's cell that shows the image's pixels `source`, with the gutters that repeat them.
Rect part_of_cell(const Layout& layout, std::uint32_t image, const Rect& source);

/// Returns the pixels of a whole page. `images` is the page's entry in `Layout::cells_by_page`.
Bitmap compose_page(const Layout& layout, std::span<const std::uint32_t> images, const ComposeOptions& options);

}  // namespace batchwork
