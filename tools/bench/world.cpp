#include "world.hpp"

#include <algorithm>
#include <glm/geometric.hpp>

namespace bench {

Color World::any_color() {
    const auto channel = [&] { return static_cast<std::uint8_t>(between(40, 255)); };
    return {channel(), channel(), channel()};
}

void World::then(std::function<void(World&)> more) {
    move = [first = std::move(move), second = std::move(more)](World& now) {
        first(now);
        second(now);
    };
}

void bounce(glm::vec2& position, glm::vec2& velocity, const Box& field) {
    for (const int axis : {0, 1}) {
        const float next = position[axis] + velocity[axis];
        velocity[axis] *= next < field.at[axis] || next > field.end()[axis] ? -1 : 1;
    }
    position += velocity;
}

Bitmap disc(int size, Color color) {
    Bitmap bitmap{{size, size}, color};
    for (int y = 0; y < size; ++y) {
        for (int x = 0; x < size; ++x) {
            const float inside = size / 2.0F - glm::length(glm::vec2{x, y} + 0.5F - size / 2.0F);
            bitmap.at(x, y).a = static_cast<std::uint8_t>(255 * std::clamp(inside, 0.0F, 1.0F));
        }
    }
    return bitmap;
}

World bouncing_discs(const Crowd& crowd) {
    World world;
    world.turns = crowd.turns;
    for (int image = 0; image < crowd.images; ++image) {
        world.pictures.push_back(disc(crowd.size, world.any_color()));
    }
    std::vector<glm::vec2> velocities;
    for (std::size_t i = 0; i < crowd.count; ++i) {
        world.sprites.push_back({world.anywhere(crowd.size), crowd.turns ? world.between(0, 6) : 0,
                                 static_cast<std::uint16_t>(world.random() % crowd.images),
                                 world.between(0, 1) < crowd.additive});
        velocities.emplace_back(world.between(-3, 3), world.between(-3, 3));
    }
    const Box field{glm::vec2{static_cast<float>(crowd.size)}, glm::vec2{screen - 2 * crowd.size}};
    world.move = [velocities, field](World& moved) mutable {
        for (std::size_t i = 0; i < velocities.size(); ++i) {
            Sprite& sprite = moved.sprites[i];
            bounce(sprite.position, velocities[i], field);
            sprite.rotation += moved.turns ? 0.02F : 0;
        }
    };
    return world;
}

}  // namespace bench
