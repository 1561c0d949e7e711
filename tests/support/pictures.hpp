#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <batchwork/batchwork.hpp>
#include <glm/common.hpp>
#include <random>

namespace batchwork {

inline std::ostream& operator<<(std::ostream& out, Color color) {
    return out << '(' << +color.r << ", " << +color.g << ", " << +color.b << ", " << +color.a << ')';
}

}  // namespace batchwork

namespace test {

using namespace batchwork;

inline constexpr Color white{255, 255, 255};
inline constexpr Color black{0, 0, 0};
inline constexpr Color red{255, 0, 0};
inline constexpr Color green{0, 255, 0};
inline constexpr Color blue{0, 0, 255};
inline constexpr Color magenta{255, 0, 255};

/// The same numbers on every platform.
class Random {
public:
    explicit Random(unsigned seed) : engine_{seed} {}

    int below(int count) { return static_cast<int>(engine_() % static_cast<unsigned>(count)); }
    float between(float low, float high) { return low + (high - low) * static_cast<float>(engine_() >> 8) / (1 << 24); }
    bool chance(float share) { return between(0, 1) < share; }
    glm::vec2 within(glm::vec2 low, glm::vec2 high) { return {between(low.x, high.x), between(low.y, high.y)}; }
    Color color(int alpha = 255) { return {byte(), byte(), byte(), static_cast<std::uint8_t>(alpha)}; }
    const auto& pick(const auto& items) { return items[below(static_cast<int>(std::size(items)))]; }

private:
    std::uint8_t byte() { return static_cast<std::uint8_t>(below(256)); }

    std::mt19937 engine_;
};

/// Noise of any alpha, inside clear margins of 0 to 3 pixels that hold stray colour.
Bitmap random_bitmap(Random& random, glm::ivec2 size);

/// The largest difference in any channel.
int difference(Color a, Color b);

/// At least `share` of the pixels differ by no more than `tolerance`.
testing::AssertionResult same_picture(const Bitmap& a, const Bitmap& b, int tolerance = 0, double share = 1);

std::size_t count_of(const Bitmap& picture, Color color);

}  // namespace test
