#include "support/pictures.hpp"

#include <algorithm>

namespace test {

Bitmap random_bitmap(Random& random, glm::ivec2 size) {
    const auto margin = [&](int side) { return random.chance(0.5F) ? std::min(random.below(4), (side - 1) / 2) : 0; };
    const glm::ivec2 low{margin(size.x), margin(size.y)};
    const glm::ivec2 end = size - glm::ivec2{margin(size.x), margin(size.y)};
    Bitmap bitmap{size, transparent};
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
            const bool inside = x >= low.x && y >= low.y && x < end.x && y < end.y;
            bitmap.at(x, y) = random.color(!inside ? 0 : random.chance(0.5F) ? 255 : random.below(256));
        }
    }
    return bitmap;
}

int difference(Color a, Color b) {
    return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b), std::abs(a.a - b.a)});
}

testing::AssertionResult same_picture(const Bitmap& a, const Bitmap& b, int tolerance, double share) {
    if (a.size != b.size || a.pixels.empty()) {
        return testing::AssertionFailure() << "the sizes differ, or there are no pixels";
    }
    std::size_t wrong = 0;
    std::size_t worst = 0;
    for (std::size_t i = 0; i < a.pixels.size(); ++i) {
        const int apart = difference(a.pixels[i], b.pixels[i]);
        wrong += apart > tolerance ? 1 : 0;
        worst = apart > difference(a.pixels[worst], b.pixels[worst]) ? i : worst;
    }
    if (wrong <= (1 - share) * a.pixels.size()) {
        return testing::AssertionSuccess();
    }
    return testing::AssertionFailure() << wrong << " of " << a.pixels.size() << " pixels differ by over " << tolerance
                                       << "; the worst, at " << worst % a.size.x << ", " << worst / a.size.x << ", is "
                                       << a.pixels[worst] << " against " << b.pixels[worst];
}

std::size_t count_of(const Bitmap& picture, Color color) {
    return std::ranges::count(picture.pixels, color);
}

}  // namespace test
