#include "image/bitmap.hpp"

#include <algorithm>

#include "batchwork/files.hpp"
#include "batchwork/limits.hpp"
#include "core/fail.hpp"
#include "core/rect.hpp"
#include "image/stb.hpp"

namespace batchwork {

void check_image_size(std::string_view name, std::int64_t width, std::int64_t height) {
    if (std::min(width, height) < 1 || std::max(width, height) > limits::side) {
        fail("{}: is {}x{} pixels; each side must be from 1 to {}", name, width, height, limits::side);
    }
}

Bitmap::Bitmap(glm::ivec2 extent, Color fill) : size{extent} {
    check_image_size("bitmap", size.x, size.y);
    pixels.assign(area_of(size), fill);
}

glm::ivec2 png_size(std::string_view bytes, std::string_view name) {
    if (!bytes.starts_with("\x89PNG")) {
        fail("{}: {}", name, bytes.empty() ? "is empty" : "is not a PNG image; save it as PNG");
    }
    const std::size_t header = bytes.find("IHDR");
    if (header == std::string_view::npos || bytes.size() < header + 12) {
        fail("{}: the PNG is cut off before its size", name);
    }
    const auto number_at = [&](std::size_t start) {
        std::int64_t number = 0;
        for (const char byte : bytes.substr(start, 4)) {
            number = number << 8 | static_cast<std::uint8_t>(byte);
        }
        return number;
    };
    check_image_size(name, number_at(header + 4), number_at(header + 8));
    return {number_at(header + 4), number_at(header + 8)};
}

Bitmap decode_png(std::string_view bytes, std::string_view name) {
    png_size(bytes, name);
    Bitmap bitmap;
    if (const char* cause = stb_decode(bytes, bitmap)) {
        fail("{}: the PNG is damaged or cut off{}", name, *cause != 0 ? fmt::format(" ({})", cause) : "");
    }
    return bitmap;
}

Bitmap load_png(const std::filesystem::path& file) {
    return decode_png(read_file(file), utf8_of(file));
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
