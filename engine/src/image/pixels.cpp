#include "image/pixels.hpp"

#include <algorithm>
#include <bit>
#include <glm/common.hpp>
#include <span>

#include "base/fail.hpp"
#include "base/hash.hpp"
#include "image/bitmap.hpp"
#include "image/opaque_rect.hpp"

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

Pixels::Pixels(Bitmap original, std::string_view name) : bitmap{std::move(original)} {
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
    // Filtering mixes in the neighbours within half a texel, but an image's own edge is clamped.
    const Rect solid = opaque_rect(bitmap, trim);
    const glm::vec2 low = glm::vec2{solid.at} + 0.5F * glm::vec2{glm::greaterThan(solid.at, {0, 0})};
    const glm::vec2 high = glm::vec2{solid.end()} - 0.5F * glm::vec2{glm::lessThan(solid.end(), bitmap.size)};
    if (const glm::vec4 covered = quad(); low.x < high.x && low.y < high.y) {
        opaque = (glm::vec4{low, high} - glm::vec4{covered.x, covered.y, covered.x, covered.y}) /
                 glm::vec4{covered.z, covered.w, covered.z, covered.w};
    }
}

Pixels::Pixels(glm::ivec2 size, Origin its_origin, std::uint64_t identity)
    : origin{its_origin}, bitmap{size, transparent}, trim{{0, 0}, size}, hash{identity} {
    bitmap.premultiplied = true;
}

glm::bvec4 Pixels::trimmed_sides() const {
    return {trim.at.x > 0, trim.at.y > 0, trim.end().x < bitmap.size.x, trim.end().y < bitmap.size.y};
}

glm::vec4 Pixels::quad() const {
    const glm::vec4 growth = glm::vec4{trimmed_sides()} * 0.5F;
    return glm::vec4{trim.at, trim.size} + glm::vec4{-growth.x, -growth.y, growth.x + growth.z, growth.y + growth.w};
}

bool Pixels::can_share_cell(const Pixels& other) const {
    return !is_gpu_drawn() && !other.is_gpu_drawn() && hash == other.hash && trimmed_sides() == other.trimmed_sides() &&
           same_trimmed_pixels(other);
}

bool Pixels::same_trimmed_pixels(const Pixels& other) const {
    bool alike = trim.size == other.trim.size && bitmap.premultiplied == other.bitmap.premultiplied;
    for (int y = 0; alike && y < trim.size.y; ++y) {
        alike = std::ranges::equal(trimmed_row(*this, y), trimmed_row(other, y));
    }
    return alike;
}

}  // namespace batchwork
