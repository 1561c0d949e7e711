#pragma once

#include <cstddef>
#include <cstdint>

#include "atlas/layout/layout.hpp"
#include "batchwork/bitmap.hpp"

namespace batchwork {

struct ComposeOptions {
    bool premultiply = true;  ///< Otherwise straight images keep the very bytes that they came with.
    bool clockwise = true;    ///< The way that turned images lie.
};

/// Writes an image's cell, gutters and all, as rows `stride` pixels apart. An untrimmed side is extruded into its
/// gutter; a trimmed side has a clear one. Either way the sampler finds there what it would in the image alone.
void compose_cell(const Layout& layout, std::uint32_t image, const ComposeOptions& options, Color* out,
                  std::size_t stride);

/// `images` are the page's entry in `Layout::cells_by_page`.
Bitmap compose_page(const Layout& layout, std::span<const std::uint32_t> images, const ComposeOptions& options);

}  // namespace batchwork
