#include "image/bitmap.hpp"

#include <algorithm>

#include "base/fail.hpp"
#include "base/rect.hpp"
#include "batchwork/limits.hpp"
#include "image/stb.hpp"

namespace batchwork {

void check_image_size(std::string_view name, std::int64_t width, std::int64_t height) {
    if (std::min(width, height) < 1 || std::max(width, height) > limits::side) {
        fail("{}: is {}x{} pixels; each side must be from 1 to {}", name, width, height, limits::side);
    }
}

void check_bitmap(std::string_view name, const Bitmap& bitmap) {
    check_image_size(name, bitmap.size.x, bitmap.size.y);
    if (bitmap.pixels.size() != area_of(bitmap.size)) {
        fail("{}: has {} pixels, but its size is {}x{}", name, bitmap.pixels.size(), bitmap.size.x, bitmap.size.y);
    }
}

Bitmap::Bitmap(glm::ivec2 extent, Color fill) : size{extent} {
    check_image_size("bitmap", size.x, size.y);
    pixels.assign(area_of(size), fill);
}

void premultiply(std::span<Color> pixels) {
    for (Color& pixel : pixels) {
        const auto scaled = [&](std::uint8_t channel) {
            const auto product = static_cast<std::uint16_t>(channel * pixel.a + 128);
            return static_cast<std::uint8_t>((product + (product >> 8)) >> 8);
        };
        pixel = {scaled(pixel.r), scaled(pixel.g), scaled(pixel.b), pixel.a};
    }
}

Bitmap with_straight_alpha(Bitmap bitmap) {
    if (!bitmap.premultiplied) {
        return bitmap;
    }
    for (Color& pixel : bitmap.pixels) {
        const std::uint8_t alpha = std::max({pixel.r, pixel.g, pixel.b, pixel.a});
        if (alpha != 0 && pixel.a != 255) {
            const auto divided = [&](int channel) {
                return static_cast<std::uint8_t>((channel * 255 + alpha / 2) / alpha);
            };
            pixel = {divided(pixel.r), divided(pixel.g), divided(pixel.b), alpha};
        }
    }
    bitmap.premultiplied = false;
    return bitmap;
}

std::string encode_png(const Bitmap& bitmap) {
    return bitmap.premultiplied ? stb_encode_png(with_straight_alpha(bitmap)) : stb_encode_png(bitmap);
}

}  // namespace batchwork
