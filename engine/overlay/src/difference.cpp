#include "difference.hpp"

#include <algorithm>
#include <cstdlib>

namespace batchwork::hud {

Difference::Difference(const Bitmap& a, const Bitmap& b) : map{a.size, transparent} {
    for (std::size_t i = 0; i < a.pixels.size(); ++i) {
        const Color p = a.pixels[i];
        const Color q = b.pixels[i];
        const int gap = std::max({std::abs(p.r - q.r), std::abs(p.g - q.g), std::abs(p.b - q.b), std::abs(p.a - q.a)});
        differing += gap > 0 ? 1 : 0;
        beyond_rounding += gap > rounding ? 1 : 0;
        largest = std::max(largest, gap);
        const auto grey = static_cast<std::uint8_t>((p.r + 2 * p.g + p.b) / 12);
        map.pixels[i] = gap > rounding ? Color{255, 0, 255} : gap > 0 ? Color{44, 62, 112} : Color{grey, grey, grey};
    }
}

}  // namespace batchwork::hud
