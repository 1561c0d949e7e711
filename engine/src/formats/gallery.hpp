#pragma once

#include <span>

#include "batchwork/document.hpp"

namespace batchwork {

struct GalleryItem {
    Image image;
    Blend blend = Blend::normal;
};

enum class Arrangement : std::uint8_t {
    listed,  ///< Images are placed left to right and top to bottom, in the order given.
    tight,   ///< Images are placed tallest first, unless they all fit in one row.
};

/// Lays the images out on the screen without overlap, to be drawn in the order given. The screen grows beyond 1280x720
/// if necessary, and keeps roughly that aspect ratio. Its scene is marked as having invented positions.
void lay_out_gallery(Screen& screen, std::span<const GalleryItem> gallery_items,
                     Arrangement arrangement = Arrangement::tight);

}  // namespace batchwork
