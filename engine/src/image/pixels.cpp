#include "image/pixels.hpp"

#include <algorithm>
#include <bit>
#include <glm/common.hpp>
#include <span>

#include "base/hash.hpp"
#include "base/version.hpp"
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

bool has_light(const Bitmap& bitmap) {
    return bitmap.premultiplied && std::ranges::any_of(bitmap.pixels, [](Color it) {
               return std::max({it.r, it.g, it.b}) > it.a;
           });
}

void copy_rect(const Bitmap& from, const Rect& source, Bitmap& to, glm::ivec2 at) {
    for (int y = 0; y < source.size.y; ++y) {
        std::copy_n(&from.at(source.at.x, source.at.y + y), source.size.x, &to.at(at.x, at.y + y));
    }
}

}  // namespace

Pixels::Pixels(Bitmap original, std::string_view name) : bitmap{std::move(original)} {
    check_bitmap(name, bitmap);
    emits_light = has_light(bitmap);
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

Pixels::Pixels(glm::ivec2 size, Origin its_origin)
    : origin{its_origin}, trim{{0, 0}, size}, hash{close_version()}, emits_light{true} {
    bitmap.size = size;
    bitmap.pixels.assign(origin == Origin::target ? area_of(size) : 0, transparent);
    bitmap.premultiplied = true;
}

void Pixels::patch(glm::ivec2 at, const Bitmap& part) {
    const Rect rect{at, part.size};
    if (part.premultiplied && !bitmap.premultiplied) {  // Straight alpha cannot hold light, so the image converts.
        premultiply(bitmap.pixels);
        bitmap.premultiplied = true;
    }
    copy_rect(part, {{0, 0}, part.size}, bitmap, at);
    for (int y = 0; y < part.size.y && bitmap.premultiplied && !part.premultiplied; ++y) {
        premultiply({&bitmap.at(at.x, at.y + y), static_cast<std::size_t>(part.size.x)});
    }
    emits_light = emits_light || has_light(part);
    source = {};

    constexpr std::size_t most_patches = 1024;
    if (patches.size() == most_patches) {
        patches.erase(patches.begin(), patches.begin() + most_patches / 2);
    }
    patches.push_back({hash, rect});
    const Version unique = close_version();
    hash = hash_bytes(&unique, sizeof unique, hash);

    // Giving up the trim altogether moves the image on its page at most once, however it is patched later.
    if (intersection(trim, rect) != rect) {
        trim = {{0, 0}, bitmap.size};
        opaque = {};
        patches.clear();  // Every pixel moves within the image's cell.
    } else if (std::ranges::any_of(part.pixels, [](Color pixel) { return pixel.a != 255; })) {
        opaque = {};
    }
}

void Pixels::catch_up_with(const Pixels& newer) {
    const std::span<const Patch> missed = newer.patches_since(hash);
    if (missed.empty() || bitmap.premultiplied != newer.bitmap.premultiplied) {
        *this = newer;
        return;
    }
    for (const Patch& patch : missed) {
        copy_rect(newer.bitmap, patch.rect, bitmap, patch.rect.at);
    }
    trim = newer.trim;
    hash = newer.hash;
    source = newer.source;
    opaque = newer.opaque;
    emits_light = newer.emits_light;
    patches = newer.patches;
}

std::span<const Pixels::Patch> Pixels::patches_since(std::uint64_t earlier_hash) const {
    const auto found = std::find_if(patches.rbegin(), patches.rend(),
                                    [&](const Patch& patch) { return patch.hash_before == earlier_hash; });
    return std::span{patches}.last(found == patches.rend() ? 0 : found - patches.rbegin() + 1);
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
