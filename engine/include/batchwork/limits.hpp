#pragma once

#include <cstddef>

/// Input past any of these is refused with an `Error`, but for the two on caches.
namespace batchwork::limits {

inline constexpr int quads_per_flush = 65536 / 6;
inline constexpr int textures_per_draw = 32;
inline constexpr int guaranteed_textures = 16;  ///< In one draw, on every device.
inline constexpr int side = 16384;              ///< Of an image, a page or a view, in pixels.
inline constexpr int smallest_page = 16;
inline constexpr int gutter = 64;
inline constexpr int mipmaps = 6;
inline constexpr std::size_t images = 1 << 20;
inline constexpr std::size_t nodes = 1 << 24;
inline constexpr std::size_t figure_quads = 1 << 20;  ///< Of one text, mesh or repeat.
inline constexpr std::size_t instances = 1 << 24;     ///< Of one node or canvas.
inline constexpr std::size_t shader_values = 64;
inline constexpr int cache_side = 4096;  ///< A cached group that shows larger is drawn plainly.
inline constexpr int cache_nesting = 8;  ///< Of plain caches, and of post effects. Deeper ones are drawn plainly.
inline constexpr std::size_t file_bytes = std::size_t{1} << 29;
inline constexpr std::size_t document_pixels = std::size_t{1} << 30;  ///< Of all the images that one input brings.
inline constexpr int file_nesting = 256;                              ///< Of a file's nodes, or a map's groups.
inline constexpr int font_size = 1024;                                ///< Of a TrueType font, in pixels.
inline constexpr std::size_t map_cells = 1 << 26;  ///< Of all the layers of the maps that one input brings.
inline constexpr std::size_t map_layers = 4096;

}  // namespace batchwork::limits
