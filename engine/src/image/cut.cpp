#include "image/cut.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/common.hpp>
#include <glm/vector_relational.hpp>
#include <span>

#include "base/hash.hpp"
#include "batchwork/files.hpp"

namespace batchwork {
namespace {

/// Returns the position on the page of a pixel of the unrotated, trimmed image.
glm::ivec2 page_pixel(const Cut& cut, glm::ivec2 pixel) {
    const glm::ivec2 mirrored = cut.unrotated_size() - 1 - pixel;
    const std::array<glm::ivec2, 4> by_turns{{pixel, {mirrored.y, pixel.x}, mirrored, {pixel.y, mirrored.x}}};
    return cut.rect.at + by_turns[cut.turns];
}

/// Returns, for each pixel of the cut's rectangle, whether a triangle contains its centre.
std::vector<char> outline_mask(const Cut& cut) {
    constexpr double slack = 1e-6;  // A centre on an edge is inside.
    const glm::dvec2 extent = cut.rect.size;
    std::vector<char> inside(area_of(cut.rect.size));
    for (std::size_t first = 0; first + 3 <= cut.triangles.size(); first += 3) {
        const auto corner = [&](int i) { return cut.triangles[first + i % 3] - glm::dvec2{cut.rect.at} - 0.5; };
        const auto [top, bottom] = std::minmax({corner(0).y, corner(1).y, corner(2).y});
        const int end = static_cast<int>(std::clamp(std::floor(bottom) + 1, 0.0, extent.y));
        for (int y = static_cast<int>(std::clamp(std::ceil(top), 0.0, extent.y)); y < end; ++y) {
            double left = extent.x;
            double right = -1;
            for (int i = 0; i < 3; ++i) {
                const glm::dvec2 a = corner(i);
                const glm::dvec2 b = corner(i + 1);
                if (a.y != b.y && y >= std::min(a.y, b.y) && y <= std::max(a.y, b.y)) {
                    const double x = a.x + (b.x - a.x) * ((y - a.y) / (b.y - a.y));
                    left = std::min(left, std::max(std::ceil(x - slack), 0.0));
                    right = std::max(right, std::min(std::floor(x + slack), extent.x - 1));
                }
            }
            if (left <= right) {
                std::fill_n(&inside[static_cast<std::size_t>(y * extent.x + left)], static_cast<int>(right - left) + 1,
                            1);
            }
        }
    }
    return inside;
}

}  // namespace

SourcePage::SourcePage(std::filesystem::path its_file, std::shared_ptr<const Pixels> its_pixels)
    : file{std::move(its_file)}, pixels{std::move(its_pixels)} {
    const std::string name = utf8_of(file.lexically_normal());
    id = hash_bytes(name.data(), name.size(), static_cast<std::uint64_t>(size().x) << 32 | size().y) | 1;
}

bool SourcePage::holds(const Rect& rect) const {
    return glm::all(glm::greaterThanEqual(glm::min(rect.at, rect.size), glm::ivec2{0})) &&
           glm::all(glm::lessThanEqual(rect.size, size() - rect.at));
}

glm::ivec2 Cut::image_size() const {
    return glm::max(glm::max(size, offset + unrotated_size()), 1);
}

Bitmap cut_bitmap(const SourcePage& page, const Cut& cut) {
    const Bitmap& source = page.pixels->bitmap;
    Bitmap bitmap{cut.image_size(), transparent};
    const std::vector<char> mask = cut.triangles.empty() ? std::vector<char>{} : outline_mask(cut);
    const glm::ivec2 size = cut.unrotated_size();
    const glm::ivec2 step = page_pixel(cut, {1, 0}) - page_pixel(cut, {0, 0});
    for (int y = 0; y < size.y && size.x > 0; ++y) {
        Color* row = &bitmap.at(cut.offset.x, cut.offset.y + y);
        glm::ivec2 from = page_pixel(cut, {0, y});
        if (cut.turns == 0 && mask.empty()) {
            std::copy_n(&source.at(from.x, from.y), size.x, row);
            continue;
        }
        for (int x = 0; x < size.x; ++x, from += step) {
            const glm::ivec2 within = from - cut.rect.at;
            if (mask.empty() || mask[within.y * cut.rect.size.x + within.x] != 0) {
                row[x] = source.at(from.x, from.y);
            }
        }
    }
    return bitmap;
}

std::shared_ptr<const Pixels> pixels_from(const SourcePage& page, const Cut& cut, Bitmap bitmap) {
    const auto pixels = std::make_shared<Pixels>(std::move(bitmap), "frame");
    const Rect kept{pixels->trim.at - cut.offset, pixels->trim.size};
    const glm::ivec2 at = glm::min(page_pixel(cut, kept.at), page_pixel(cut, kept.end() - 1));
    pixels->source = {page.id, page.size(), at, cut.turns % 2 == 1};
    return pixels;
}

}  // namespace batchwork
