#pragma once

#include <filesystem>
#include <glm/vec2.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "batchwork/api.hpp"
#include "batchwork/color.hpp"

namespace batchwork {

/// Pixels in rows, the top one first.
struct BATCHWORK_API Bitmap {
    glm::ivec2 size{};
    std::vector<Color> pixels;
    bool premultiplied = false;

    Bitmap() = default;
    Bitmap(glm::ivec2 extent, Color fill);

    Color& at(int x, int y) { return pixels[static_cast<std::size_t>(std::ptrdiff_t{y} * size.x + x)]; }
    const Color& at(int x, int y) const { return pixels[static_cast<std::size_t>(std::ptrdiff_t{y} * size.x + x)]; }

    bool operator==(const Bitmap&) const = default;
};

/// Reads PNG, JPEG, TGA and BMP, telling them apart by content.
BATCHWORK_API Bitmap load_image(const std::filesystem::path& file);

/// `name` stands for the bytes in error messages.
BATCHWORK_API Bitmap decode_image(std::string_view bytes, std::string_view name = "image in memory");

/// Converts to straight alpha. Alpha is first raised to max(r, g, b, a), or glows on a clear background would vanish.
BATCHWORK_API Bitmap with_straight_alpha(Bitmap bitmap);

/// An 8-bit RGBA PNG with straight alpha.
BATCHWORK_API std::string encode_png(const Bitmap& bitmap);

}  // namespace batchwork
