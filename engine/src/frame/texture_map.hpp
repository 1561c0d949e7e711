#pragma once

#include <cstdint>
#include <span>

namespace batchwork {

/// All that planning needs to know of a layout.
struct TextureMap {
    std::span<const std::uint32_t> of_image;
    std::size_t textures = 0;  ///< At least as many as `of_image` has different values for images that exist.
};

}  // namespace batchwork
