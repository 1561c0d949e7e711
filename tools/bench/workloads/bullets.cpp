// A bullet hell. Rotating, additive bullets come and go under the root, between a background and a HUD.

#include "workloads/workloads.hpp"

#include "workloads/actors.hpp"
#include "workloads/captions.hpp"
#include "workloads/painters.hpp"

namespace bench {
namespace {

constexpr int score_end = 1000;
constexpr int lives = 5;
constexpr glm::vec2 hud_corner{20, 16};
constexpr glm::vec2 score_offset{0, 14};

glm::vec2 life_offset(int life) {
    return {8 + 20 * life, 0};
}

/// A bullet that leaves one of eight emitters.
Actor fire(World& world) {
    const int emitter = static_cast<int>(world.random() % 8);
    const float heading = world.between(-3.14F, 3.14F);
    return {.position = glm::vec2{screen} * (0.5F + 0.3F * direction_of(emitter * 0.785F + world.frame * 0.01F)),
            .velocity = direction_of(heading) * world.between(2, 8),
            .rotation = heading,
            .image = static_cast<std::uint16_t>(world.random() % actor_pictures)};
}

/// A new bullet takes the place in the list of each that leaves the screen. They add, so their order does not show.
World flying_bullets(std::size_t count) {
    World world = wandering_actors({});
    world.actors.resize(count);
    std::ranges::generate(world.actors, [&] { return fire(world); });
    world.move = [](World& now) {
        now.changed.clear();
        for (Actor& bullet : now.actors) {
            bullet.position += bullet.velocity;
            bullet.rotation += 0.1F;
            if (!in_view(bullet.position, actor_size)) {
                bullet = fire(now);
                now.changed.push_back(&bullet - now.actors.data());
            }
        }
    };
    // The first volley spreads out before the race begins.
    while (world.frame < 300) {
        world.step();
    }
    return world;
}

std::vector<Result> bullets(Measure measure) {
    static constexpr glm::ivec2 sky_size{32, 18};
    static constexpr glm::vec2 sky_scale{screen.x / sky_size.x, screen.y / sky_size.y};
    World world = flying_bullets(count_for(measure, 30'000));
    const std::size_t sky = add_picture(world, {sky_size, {10, 6, 30}});
    const auto prepare = [sky](Ours& ours, const World& first) {
        Scene& scene = ours.scene;
        scene.add_sprite(scene.root(), ours.pictures[sky], {.scale = sky_scale, .z = -1});
        const Node hud = scene.add_group(scene.root(), {.position = hud_corner, .z = 10});
        for (int life = 0; life < lives; ++life) {
            scene.add_sprite(hud, ours.pictures[0], {.position = life_offset(life), .anchor = centered});
        }
        const Node score = scene.add(hud, Text{"", body_font(ours.images)}, {.position = score_offset});
        const auto add = [&ours](const Actor& bullet) {
            return ours.add({bullet.position, bullet.rotation, bullet.image, true});
        };
        std::ranges::transform(first.actors, std::back_inserter(ours.nodes), add);
        ours.hand_over = [&ours, add, score](const World& now) {
            for (const std::uint32_t spent : now.changed) {
                ours.scene.remove(ours.nodes[spent]);
                ours.nodes[spent] = add(now.actors[spent]);
            }
            const Node* node = ours.nodes.data();
            for (const Actor& bullet : now.actors) {
                ours.scene.set_position(*node, bullet.position);
                ours.scene.set_rotation(*node++, bullet.rotation);
            }
            ours.scene.set_text(score, std::to_string(now.frame % score_end));
        };
    };
    const Captions scores = lay_out_numbers(world.pictures, score_end);
    const auto paint = [&](const World& now, QuadBatch& batch) {
        batch.add(sky, glm::vec2{screen} / 2.0F, sky_scale);
        for_each_in_view(now.actors, now.camera, actor_size, [&](const Actor& bullet, glm::vec2 at) {
            batch.add_rotated(bullet.image, at, direction_of(bullet.rotation), QuadBatch::additive);
        });
        for (int life = 0; life < lives; ++life) {
            batch.add(0, hud_corner + life_offset(life));
        }
        batch.add(scores.patches[now.frame % score_end], hud_corner + score_offset);
    };
    return Race{measure, world}.ours_and_edits(prepare).sdl2(scores.atlas, paint).run();
}

}  // namespace

void add_bullet_trials(std::vector<Trial>& trials) {
    add_both(trials, "bullets", bullets, {2});
}

}  // namespace bench
