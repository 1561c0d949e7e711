#pragma once

#include "systems/quad_batch.hpp"
#include "workloads/culling.hpp"

namespace bench {

/// Calls `write(batch, actor, at)` for each actor in view, in the world's order or from the top down.
template <class Write>
Paint paint_actors(Order order, float reach, Write write) {
    return [=, sorted = YOrder{}](const World& world, QuadBatch& batch) mutable {
        const auto visit = [&](const Actor& actor, glm::vec2 at) { write(batch, actor, at); };
        if (order == Order::as_added) {
            for_each_in_view(world.actors, world.camera, reach, visit);
        } else {
            sorted.sort(world, reach);
            sorted.for_each(world, visit);
        }
    };
}

/// Paints the world's plain sprites, which are all of one size.
inline void paint_sprites(const World& world, QuadBatch& batch) {
    const auto reach = static_cast<float>(world.pictures[0].size.x);
    const auto tint_of = [](const Sprite& sprite) {
        return Color{.a = static_cast<std::uint8_t>(sprite.additive ? QuadBatch::additive.a : 255)};
    };
    if (world.turns) {
        for_each_in_view(world.sprites, world.camera, reach, [&](const Sprite& sprite, glm::vec2 at) {
            batch.add_rotated(sprite.image, at, direction_of(sprite.rotation), tint_of(sprite));
        });
    } else {
        for_each_in_view(world.sprites, world.camera, reach / 2, [&](const Sprite& sprite, glm::vec2 at) {
            batch.add(sprite.image, at, {1, 1}, tint_of(sprite));
        });
    }
}

}  // namespace bench
