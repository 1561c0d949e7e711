#pragma once

#include <cmath>
#include <cstdint>

#include <glm/glm.hpp>

namespace art {

/// Red, green, blue and straight alpha, each from 0 to 1.
using Color = glm::vec4;

constexpr Color rgb(unsigned hex) {
    return {((hex >> 16U) & 255U) / 255.0f, ((hex >> 8U) & 255U) / 255.0f, (hex & 255U) / 255.0f, 1.0f};
}

constexpr Color white = rgb(0xffffff);
constexpr Color ink = rgb(0x2a1626);
constexpr Color cream = rgb(0xfff0d2);
constexpr Color linen = rgb(0xe8cb9c);
constexpr Color honey = rgb(0xdb9f5b);
constexpr Color oak = rgb(0xa8683f);
constexpr Color walnut = rgb(0x6e4033);
constexpr Color stone = rgb(0x968c98);
constexpr Color iron = rgb(0x4b465e);
constexpr Color steel = rgb(0xc3cede);
constexpr Color gold = rgb(0xffca4f);
constexpr Color ember = rgb(0xf5853a);
constexpr Color berry = rgb(0xcb4449);
constexpr Color rose = rgb(0xf79aa6);
constexpr Color plum = rgb(0x8458b8);
constexpr Color lilac = rgb(0xcbaaff);
constexpr Color night = rgb(0x252c5e);
constexpr Color ocean = rgb(0x437cc0);
constexpr Color sky = rgb(0x93dcf2);
constexpr Color teal = rgb(0x2f9790);
constexpr Color pine = rgb(0x2f7358);
constexpr Color leaf = rgb(0x5ba355);
constexpr Color meadow = rgb(0x8ec364);
constexpr Color lime = rgb(0xa9d56c);
constexpr Color peach = rgb(0xfbc9a0);

// Shades lean to violet and highlights to cream, which keeps the whole set warm.
inline Color darker(Color color, float amount) {
    return glm::mix(color, ink, amount);
}

inline Color lighter(Color color, float amount) {
    return glm::mix(color, cream, amount);
}

inline Color faded(Color color, float alpha) {
    return {color.r, color.g, color.b, color.a * alpha};
}

inline std::uint8_t to_byte(float channel) {
    return static_cast<std::uint8_t>(std::lround(glm::clamp(channel, 0.0f, 1.0f) * 255));
}

}  // namespace art
