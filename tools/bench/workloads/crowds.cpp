// Game workloads in which each object is one sprite.

#include "workloads/workloads.hpp"

#include <fmt/format.h>

#include "workloads/follow.hpp"
#include "workloads/materials.hpp"
#include "workloads/painters.hpp"

namespace bench {
namespace {

struct Single {
    Node root;
};

/// Each actor is one sprite, on which `set_more(scene, node, actor)` sets more in every frame.
template <class SetMore>
Race::Prepare single_sprites(Order order, SetMore set_more) {
    return [=](Ours& ours, const World& first) {
        follow_actors(
            ours, first,
            [&ours, stage = add_stage(ours, order)](const Actor& actor) {
                return Single{add_body(ours, stage, actor, actor.position)};
            },
            [&ours, set_more](Single sprite, const Actor& actor) {
                pose_body(ours, sprite.root, actor);
                set_more(ours.scene, sprite.root, actor);
            });
    };
}

Race::Prepare single_sprites(Order order) {
    return single_sprites(order, [](Scene&, Node, const Actor&) {});
}

Paint paint_bodies(Order order) {
    return paint_actors(order, actor_size / 2.0F, [](QuadBatch& batch, const Actor& actor, glm::vec2 at) {
        batch.add(actor.image, at, actor.flip());
    });
}

Workload crowd_of(Cast cast, Order order) {
    return [=](Measure measure) {
        Cast sized = cast;
        sized.count = cast.screens == 1 ? count_for(measure, cast.count) : cast.count;
        return Race{measure, wandering_actors(sized)}
            .ours_and_edits(single_sprites(order))
            .sdl2(paint_bodies(order))
            .run();
    };
}

std::vector<Result> fade(Measure measure) {
    World world = wandering_actors({count_for(measure, 100'000)});
    vary(world, [](Actor& actor, float phase) {
        const float wave = std::sin(phase);
        actor.scale = 1 + 0.4F * wave;
        actor.alpha = static_cast<std::uint8_t>(150 + 100 * wave);
    });
    const auto set_scale_and_alpha = [](Scene& scene, Node node, const Actor& actor) {
        scene.set_scale(node, glm::vec2{actor.scale});
        scene.set_color(node, {.a = actor.alpha});
    };
    const auto write = [](QuadBatch& batch, const Actor& actor, glm::vec2 at) {
        batch.add(actor.image, at, glm::vec2{actor.scale}, {actor.alpha, actor.alpha, actor.alpha, actor.alpha});
    };
    return Race{measure, world}
        .ours_and_edits(single_sprites(Order::as_added, set_scale_and_alpha))
        .sdl2(paint_actors(Order::as_added, actor_size, write))
        .run();
}

std::vector<Result> ordered_by_z(Measure measure) {
    const auto set_z = [](Scene& scene, Node node, const Actor& actor) { scene.set_z(node, actor.position.y); };
    return Race{measure, wandering_actors({count_for(measure, 50'000)})}
        .ours_and_edits(single_sprites(Order::as_added, set_z))
        .sdl2(paint_bodies(Order::by_y))
        .run();
}

/// Walkers roam the middle screen of a field of still props. The companion has only the tenth of the field around
/// them, so it shows the same picture.
std::vector<Result> props(Measure measure) {
    static constexpr std::size_t walkers = 200;
    const Box field{{0, 0}, glm::vec2{screen * 20}};
    const glm::vec2 tenth = field.size / std::sqrt(10.0F);
    World world =
        wandering_actors({.count = walkers, .flips = true, .corner = (field.size - glm::vec2{screen}) / 2.0F});
    for (int prop = 0; prop < 200'000; ++prop) {
        world.actors.push_back(any_actor(world, field));
    }
    world.then([](World& now) { now.camera += 40.0F * direction_of(now.frame / 30.0F); });
    const auto props_in = [](Box area) {
        return [area](Ours& ours, const World& first) {
            const Node stage = add_stage(ours, Order::by_y);
            for (const Actor& actor : first.actors) {
                if (area.contains(actor.position)) {
                    ours.nodes.push_back(add_body(ours, stage, actor, actor.position));
                }
            }
            ours.hand_over = [&ours](const World& now) {
                for (std::size_t i = 0; i < walkers; ++i) {
                    ours.scene.set_position(ours.nodes[i], now.actors[i].position);
                    pose_body(ours, ours.nodes[i], now.actors[i]);
                }
            };
        };
    };
    return Race{measure, world}
        .ours(props_in(field))
        .ours(props_in({field.center() - tenth / 2.0F, tenth}), "props-20000")
        .sdl2(paint_bodies(Order::by_y))
        .run();
}

/// Its rim is translucent, so that a crowd of them hides few of its members wholly.
Bitmap soft_rimmed_disc(int size, Color color) {
    Bitmap bitmap = disc(size, color);
    for (int y = 0; y < size; ++y) {
        for (int x = 0; x < size; ++x) {
            const float radius = std::hypot(x + 0.5F - size / 2.0F, y + 0.5F - size / 2.0F);
            bitmap.at(x, y) = bitmap.at(x, y).faded(radius < 0.42F * size ? 1 : 0.6);
        }
    }
    return bitmap;
}

/// Large sprites with opaque middles, against ourselves without the search for hidden quads.
std::vector<Result> solid(Measure measure) {
    World world = wandering_actors({5000});
    for (Bitmap& picture : world.pictures) {
        picture = soft_rimmed_disc(32 + world.random() % 17, world.any_color());
    }
    Switches no_search;
    no_search.occlude = false;
    const Race::Prepare prepare = single_sprites(Order::as_added);
    std::vector<Result> results = Race{measure, world}.ours(prepare).ours_under(no_search, prepare, "no-occlude").run();
    const double kept = static_cast<double>(*results[0].counts.quads) / *results[1].counts.quads;
    results[0].note = fmt::format("{:.1f}% of the quads removed", 100 * (1 - kept));
    return results;
}

/// Y-sorted sprites with eight sort keys. The second blend is `multiply`, because `add` shares a draw with `normal`.
std::vector<Result> keys(Measure measure) {
    const auto prepare = [](Ours& ours, const World& first) {
        const std::vector<Material> materials = tinting_materials(4, 4);
        const Node stage = add_stage(ours, Order::by_y);
        const auto add = [&ours, materials, stage, random = std::make_shared<std::minstd_rand>()](const Actor& actor) {
            const Node body = add_body(ours, stage, actor, actor.position);
            ours.scene.set_material(body, materials[(*random)() % materials.size()]);
            ours.scene.set_blend(body, (*random)() % 2 == 0 ? Blend::normal : Blend::multiply);
            return Single{body};
        };
        follow_actors(ours, first, add,
                      [&ours](Single sprite, const Actor& actor) { pose_body(ours, sprite.root, actor); });
    };
    return Race{measure, wandering_actors({.count = count_for(measure, 50'000), .flips = true})}
        .ours(prepare)
        .ours_under(Batching::adjacent, prepare, "adjacent")
        .run();
}

}  // namespace

void add_crowd_trials(std::vector<Trial>& trials) {
    add_both(trials, "anim", crowd_of({100'000}, Order::as_added), {2.8});
    add_both(trials, "fade", fade, {2.3});
    add_both(trials, "ysort", crowd_of({.count = 50'000, .flips = true}, Order::by_y), {4});
    add_both(trials, "setz", ordered_by_z, {4});
    add_both(trials, "spawn", crowd_of({.count = 50'000, .replaced = 0.03F}, Order::as_added), {2.4});
    add_both(trials, "roam", crowd_of({.count = 200'000, .screens = 4}, Order::as_added), {2});
    add_both(trials, "roam-ysort", crowd_of({.count = 100'000, .screens = 4, .flips = true}, Order::by_y), {1.5});
    add_both(trials, "props", props, within(2, "props-20000"), {}, "props-20000");
    add_both(trials, "solid", solid, within(1.25, "no-occlude"), {}, "no-occlude");
    add_both(trials, "keys", keys, {}, {}, "adjacent");
}

}  // namespace bench
