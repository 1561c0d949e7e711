#pragma once

#include <functional>
#include <random>
#include <vector>

#include "batchwork/batchwork.hpp"

namespace bench {

using namespace batchwork;

inline constexpr glm::ivec2 screen{1280, 720};
inline constexpr Color backdrop{20, 24, 32};

struct Sprite {
    glm::vec2 position{};  ///< Of its middle, in the world.
    float rotation = 0;
    std::uint16_t image = 0;
    bool additive = false;
};

/// What a frame should show, which every system is given. Moving it on is not timed.
struct World {
    std::vector<Bitmap> pictures;
    std::vector<Sprite> sprites;
    glm::vec2 camera{};  ///< The world's point at the top left of the screen.
    bool turns = false;
    std::vector<std::uint32_t> changed;  ///< The sprites that the last step touched, where it touches few.
    int frame = 0;
    std::function<void(World&)> move;
    std::minstd_rand random;

    void step() {
        ++frame;
        move(*this);
    }
    float between(float low, float high) { return std::uniform_real_distribution{low, high}(random); }
    /// A place where a sprite of this size is wholly on the screen.
    glm::vec2 anywhere(float size) { return {between(size, screen.x - size), between(size, screen.y - size)}; }
    Color any_color();
};

/// Solid inside, with a smooth edge.
Bitmap disc(int size, Color color);

struct Crowd {
    std::size_t count = 0;
    int size = 16;
    int images = 1;
    float additive = 0;  ///< Their share.
    bool turns = false;
};

/// Discs that bounce about the screen.
World bouncing_discs(const Crowd& crowd);

}  // namespace bench
