#include "systems/atlas.hpp"

#include <algorithm>
#include <array>

namespace bench {

Atlas::Atlas(std::span<const Bitmap> pictures) {
    glm::ivec2 size{};
    for (const Bitmap& picture : pictures) {
        size = {size.x + picture.size.x + 2, std::max(size.y, picture.size.y + 2)};
    }
    bitmap = {size, transparent};
    glm::ivec2 corner{1, 1};
    for (const Bitmap& picture : pictures) {
        for (int y = -1; y <= picture.size.y; ++y) {
            for (int x = -1; x <= picture.size.x; ++x) {
                const Color color =
                    picture.at(std::clamp(x, 0, picture.size.x - 1), std::clamp(y, 0, picture.size.y - 1));
                bitmap.at(corner.x + x, corner.y + y) = picture.premultiplied ? color : premultiplied(color);
            }
        }
        regions.push_back({glm::vec2{picture.size} / 2.0F, glm::vec2{corner} / glm::vec2{size},
                           glm::vec2{corner + picture.size} / glm::vec2{size}});
        corner.x += picture.size.x + 2;
    }
}

std::vector<Patch> Atlas::nine_slice(std::size_t picture, const Box& box, float border) const {
    const Region& whole = regions[picture];
    const glm::vec2 uv_border = border / glm::vec2{bitmap.size};
    const std::array cuts{box.at, box.at + border, box.end() - border, box.end()};
    const std::array uv_cuts{whole.uv_min, whole.uv_min + uv_border, whole.uv_max - uv_border, whole.uv_max};
    std::vector<Patch> patches;
    for (int row = 0; row < 3; ++row) {
        for (int column = 0; column < 3; ++column) {
            const auto corner = [&](const auto& lines, int step) {
                return glm::vec2{lines[column + step].x, lines[row + step].y};
            };
            const glm::vec2 half_size = (corner(cuts, 1) - corner(cuts, 0)) / 2.0F;
            patches.push_back({{half_size, corner(uv_cuts, 0), corner(uv_cuts, 1)}, corner(cuts, 0) + half_size});
        }
    }
    return patches;
}

}  // namespace bench
