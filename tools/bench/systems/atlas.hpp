#pragma once

#include <span>

#include "world.hpp"

namespace bench {

/// A rectangle of the atlas, and half the size at which it is drawn.
struct Region {
    glm::vec2 half_size;
    glm::vec2 uv_min;
    glm::vec2 uv_max;
};

/// One quad of a figure that was laid out beforehand.
struct Patch {
    Region region;
    glm::vec2 middle;
};

/// The peers' hand-made atlas. The pictures lie in a row, premultiplied, each with its edges repeated once.
struct Atlas {
    explicit Atlas(std::span<const Bitmap> pictures);

    /// The quads of a picture that is stretched over `box`, between borders of one width.
    std::vector<Patch> nine_slice(std::size_t picture, const Box& box, float border) const;

    Bitmap bitmap;
    std::vector<Region> regions;  ///< One for each picture.
};

constexpr Color premultiplied(Color color) {
    const auto scaled = [&](int channel) { return static_cast<std::uint8_t>((channel * color.a + 127) / 255); };
    return {scaled(color.r), scaled(color.g), scaled(color.b), color.a};
}

}  // namespace bench
