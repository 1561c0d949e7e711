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

/// An object of a game. A workload uses the fields that it needs.
struct Actor {
    glm::vec2 position{};  ///< Of its middle, in the world.
    glm::vec2 velocity{};
    float rotation = 0;
    float scale = 1;
    std::uint16_t image = 0;
    std::uint8_t alpha = 255;
    std::uint8_t health = 255;
    std::int8_t facing = 1;  ///< It is -1 where the picture is flipped.
    bool visible = true;
    bool image_changed = false;  ///< In the last step.
    bool turned = false;         ///< Whether `facing` changed in the last step.

    glm::vec2 flip() const { return {facing, 1}; }
};

/// A number that floats up and fades.
struct Popup {
    glm::vec2 position{};  ///< Of its top left, in the world.
    int number = 0;
    int age = 0;  ///< In frames.
};

/// How actors are drawn.
enum class Order : std::uint8_t { as_added, by_y };

/// What a frame should show, which every system is given. Moving it on is not timed.
struct World {
    std::vector<Bitmap> pictures;
    std::vector<Sprite> sprites;
    std::vector<Actor> actors;
    std::vector<float> joints;  ///< The angles of the actors' bones, each from its parent.
    std::vector<Popup> popups;
    glm::vec2 camera{};  ///< The world's point at the top left of the screen.
    bool turns = false;
    std::vector<std::uint32_t> changed;  ///< The few sprites or actors that the last step moved, replaced or toggled.
    int frame = 0;
    std::function<void(World&)> move;
    std::minstd_rand random;

    void step() {
        ++frame;
        move(*this);
    }
    /// Adds to what each step does.
    void then(std::function<void(World&)> more);
    float between(float low, float high) { return std::uniform_real_distribution{low, high}(random); }
    /// A place where a sprite of this size is wholly on the screen.
    glm::vec2 anywhere(float size) { return {between(size, screen.x - size), between(size, screen.y - size)}; }
    Color any_color();
};

/// Moves a point on, and turns it back at the edges of the field.
void bounce(glm::vec2& position, glm::vec2& velocity, const Box& field);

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
