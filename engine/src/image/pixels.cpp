#include "image/pixels.hpp"

#include <algorithm>
#include <bit>
#include <glm/common.hpp>
#include <span>

#include "core/fail.hpp"
#include "core/hash.hpp"
#include "image/bitmap.hpp"

namespace batchwork {
namespace {

Rect trim_of(const Bitmap& bitmap) {
    // Premultiplied light can have colour without alpha.
    const auto visible_bits = std::bit_cast<std::uint32_t>(bitmap.premultiplied ? Color{} : Color{0, 0, 0, 255});
    glm::ivec2 low = bitmap.size;
    glm::ivec2 end{0, 0};
    for (int y = 0; y < bitmap.size.y; ++y) {
        const auto clear = [&](int x) { return (std::bit_cast<std::uint32_t>(bitmap.at(x, y)) & visible_bits) == 0; };
        int left = 0;
        int right = bitmap.size.x;
        while (left < right && clear(left)) {
            ++left;
        }
        while (left < right && clear(right - 1)) {
            --right;
        }
        if (left < right) {
            low = glm::min(low, {left, y});
            end = glm::max(end, {right, y + 1});
        }
    }
    return end.x == 0 ? Rect{{0, 0}, {1, 1}} : Rect{low, end - low};
}

std::span<const Color> trimmed_row(const Pixels& pixels, int y) {
    return {&pixels.bitmap.at(pixels.trim.at.x, pixels.trim.at.y + y), static_cast<std::size_t>(pixels.trim.size.x)};
}

}  // namespace

Pixels::Pixels(Bitmap source, std::string_view name) : bitmap{std::move(source)} {
    check_image_size(name, bitmap.size.x, bitmap.size.y);
    if (bitmap.pixels.size() != area_of(bitmap.size)) {
        fail("{}: has {} pixels, but its size is {}x{}", name, bitmap.pixels.size(), bitmap.size.x, bitmap.size.y);
    }
    trim = trim_of(bitmap);
    const glm::bvec4 sides = trimmed_sides();
    hash = hash_bytes(&sides, sizeof sides, bitmap.premultiplied ? 1 : 0);
    for (int y = 0; y < trim.size.y; ++y) {
        const std::span<const Color> row = trimmed_row(*this, y);
        hash = hash_bytes(row.data(), row.size_bytes(), hash);
    }
}

glm::bvec4 Pixels::trimmed_sides() const {
    return {trim.at.x > 0, trim.at.y > 0, trim.end().x < bitmap.size.x, trim.end().y < bitmap.size.y};
}

glm::vec4 Pixels::quad() const {
    const glm::vec4 growth = glm::vec4{trimmed_sides()} * 0.5F;
    return glm::vec4{trim.at, trim.size} + glm::vec4{-growth.x, -growth.y, growth.x + growth.z, growth.y + growth.w};
}

bool Pixels::packs_alike(const Pixels& other) const {
    return hash == other.hash && trimmed_sides() == other.trimmed_sides() && trims_alike(other);
}

bool Pixels::trims_alike(const Pixels& other) const {
    bool alike = trim.size == other.trim.size && bitmap.premultiplied == other.bitmap.premultiplied;
    for (int y = 0; alike && y < trim.size.y; ++y) {
        alike = std::ranges::equal(trimmed_row(*this, y), trimmed_row(other, y));
    }
    return alike;
}

}  // namespace batchwork
