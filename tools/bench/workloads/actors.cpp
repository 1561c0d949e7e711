#include "workloads/actors.hpp"

#include <cmath>
#include <utility>

namespace bench {
namespace {

void face_forward(Actor& actor) {
    const std::int8_t facing = actor.velocity.x < 0 ? -1 : 1;
    actor.turned = std::exchange(actor.facing, facing) != facing;
}

void remove_at_random(World& world, float share) {
    world.changed.clear();
    std::geometric_distribution<std::uint32_t> survivors{share};
    for (auto index = survivors(world.random); index < world.actors.size(); index += 1 + survivors(world.random)) {
        world.changed.push_back(index);
    }
    erase_at(world.actors, world.changed);
}

}  // namespace

World wandering_actors(const Cast& cast) {
    const Box field{cast.corner + float{actor_size}, glm::vec2{screen * cast.screens - 2 * actor_size}};
    const auto fill = [=](World& now) {
        while (now.actors.size() < cast.count) {
            Actor& actor = now.actors.emplace_back(any_actor(now, field));
            if (cast.flips) {
                face_forward(actor);
            }
        }
    };
    const auto pan = [corner = cast.corner, range = glm::vec2{screen * (cast.screens - 1)}](World& now) {
        now.camera =
            corner + range * (0.5F + 0.5F * glm::vec2{std::sin(now.frame / 300.0F), std::sin(now.frame / 230.0F)});
    };
    World world;
    for (int picture = 0; picture < actor_pictures; ++picture) {
        world.pictures.push_back(disc(actor_size, world.any_color()));
        // A darker side makes flips and rotations show in the picture.
        for (int y = 0; y < actor_size; ++y) {
            for (int x = 0; x < actor_size / 3; ++x) {
                world.pictures.back().at(x, y).g /= 3;
            }
        }
    }
    fill(world);
    pan(world);
    world.move = [=](World& now) {
        for (Actor& actor : std::span{now.actors}.first(cast.count)) {
            bounce(actor.position, actor.velocity, field);
            animate(now, actor);
            if (cast.flips) {
                face_forward(actor);
            }
        }
        if (cast.replaced > 0) {
            remove_at_random(now, cast.replaced);
            fill(now);
        }
        pan(now);
    };
    return world;
}

Actor any_actor(World& world, const Box& field) {
    return {.position = {world.between(field.at.x, field.end().x), world.between(field.at.y, field.end().y)},
            .velocity = {world.between(-3, 3), world.between(-3, 3)},
            .image = static_cast<std::uint16_t>(world.random() % actor_pictures)};
}

void animate(World& world, Actor& actor) {
    actor.image_changed = (world.frame + (&actor - world.actors.data())) % 5 == 0;
    actor.image = (actor.image + (actor.image_changed ? 1 : 0)) % actor_pictures;
}

void vary(World& world, void (*change)(Actor& actor, float phase)) {
    const auto change_all = [change](World& now) {
        for (Actor& actor : now.actors) {
            change(actor, now.frame * 0.05F + actor.velocity.x * actor.velocity.x);
        }
    };
    change_all(world);
    world.then(change_all);
}

std::size_t add_picture(World& world, Bitmap picture) {
    world.pictures.push_back(std::move(picture));
    return world.pictures.size() - 1;
}

}  // namespace bench
