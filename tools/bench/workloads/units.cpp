// Game workloads in which each object is a group of parts.

#include "workloads/workloads.hpp"

#include <numbers>

#include "workloads/captions.hpp"
#include "workloads/follow.hpp"
#include "workloads/painters.hpp"

namespace bench {
namespace {

constexpr glm::vec2 shadow_offset{2, 5};
constexpr glm::vec2 bar_offset{0, -11};

std::size_t add_shadow_picture(World& world) {
    Bitmap shadow = disc(actor_size, {0, 0, 0});
    for (Color& pixel : shadow.pixels) {
        pixel = pixel.faded(0.4);
    }
    return add_picture(world, shadow);
}

glm::vec2 bar_scale(const Actor& actor) {
    return {actor.health * (1 / 255.0F), 1};
}

/// Each unit has a shadow, a body, and a health bar whose width changes in every frame.
Workload units_of(Cast cast, Order order, Sync sync = Sync::finish) {
    struct Unit {
        Node root, body, bar;
    };
    return [=](Measure measure) {
        Cast sized = cast;
        sized.count = count_for(measure, cast.count);
        World world = wandering_actors(sized);
        vary(world, [](Actor& actor, float phase) { actor.health = 255 - static_cast<int>(phase * 40) % 200; });
        const std::size_t shadow = add_shadow_picture(world);
        const std::size_t bar = add_picture(world, {{actor_size, 3}, {60, 220, 80}});
        const auto prepare = [=](Ours& ours, const World& first) {
            const auto add = [=, &ours, stage = add_stage(ours, order)](const Actor& actor) {
                const Node root = ours.scene.add_group(stage, {.position = actor.position});
                ours.scene.add_sprite(root, ours.pictures[shadow], {.position = shadow_offset, .anchor = centered});
                return Unit{
                    root, add_body(ours, root, actor, {0, 0}),
                    ours.scene.add_sprite(root, ours.pictures[bar],
                                          {.position = bar_offset, .scale = bar_scale(actor), .anchor = centered})};
            };
            follow_actors(ours, first, add, [&ours](const Unit& unit, const Actor& actor) {
                pose_body(ours, unit.body, actor);
                ours.scene.set_scale(unit.bar, bar_scale(actor));
            });
        };
        const auto write = [=](QuadBatch& batch, const Actor& actor, glm::vec2 at) {
            batch.add(shadow, at + shadow_offset);
            batch.add(actor.image, at, actor.flip());
            batch.add(bar, at + bar_offset, bar_scale(actor));
        };
        return Race{measure, world}
            .ending_frames_with(sync)
            .ours_and_edits(prepare)
            .sdl2(paint_actors(order, actor_size, write))
            .run();
    };
}

Workload horde_of(std::size_t count, Sync sync = Sync::finish) {
    return units_of({.count = count, .flips = true, .replaced = 0.03F}, Order::by_y, sync);
}

/// Each rig moves, and has five chains of four bones that all rotate. No image changes.
std::vector<Result> bones(Measure measure) {
    static constexpr int chain_length = 4;
    static constexpr int rig_joints = 5 * chain_length;
    static constexpr float bone_length = 10;
    World world = wandering_actors({count_for(measure, 2000)});
    world.joints.resize(world.actors.size() * rig_joints);
    world.then([](World& now) {
        for (std::size_t joint = 0; joint < now.joints.size(); ++joint) {
            const float rest = joint % chain_length == 0 ? 2 * std::numbers::pi * (joint % rig_joints) / rig_joints : 0;
            now.joints[joint] = rest + 0.5F * std::sin(now.frame * 0.1F + joint % 61);
        }
    });
    const auto prepare = [](Ours& ours, const World& first) {
        std::vector<Node> joints;
        for (const Actor& actor : first.actors) {
            const Node rig =
                ours.nodes.emplace_back(ours.scene.add_group(ours.scene.root(), {.position = actor.position}));
            for (int bone = 0; bone < rig_joints; ++bone) {
                joints.push_back(ours.scene.add_sprite(
                    bone % chain_length == 0 ? rig : joints.back(), ours.pictures[joints.size() % actor_pictures],
                    {.position = {bone % chain_length == 0 ? 0 : bone_length, 0}, .anchor = centered}));
            }
        }
        ours.hand_over = [&ours, joints](const World& now) {
            for (std::size_t rig = 0; rig < now.actors.size(); ++rig) {
                ours.scene.set_position(ours.nodes[rig], now.actors[rig].position);
                for (std::size_t joint = rig * rig_joints; joint < (rig + 1) * rig_joints; ++joint) {
                    ours.scene.set_rotation(joints[joint], now.joints[joint]);
                }
            }
        };
    };
    const auto paint = [](const World& now, QuadBatch& batch) {
        for_each_in_view(now.actors, now.camera, (chain_length + 1) * bone_length,
                         [&](const Actor& actor, glm::vec2 at) {
                             const std::size_t first = (&actor - now.actors.data()) * rig_joints;
                             for (std::size_t chain = first; chain < first + rig_joints; chain += chain_length) {
                                 glm::vec2 middle = at;
                                 float angle = 0;
                                 for (std::size_t joint = chain; joint < chain + chain_length; ++joint) {
                                     angle += now.joints[joint];
                                     const glm::vec2 direction = direction_of(angle);
                                     batch.add_rotated(joint % actor_pictures, middle, direction);
                                     middle += direction * bone_length;
                                 }
                             }
                         });
    };
    return Race{measure, world}.ours_and_edits(prepare).sdl2(paint).run();
}

std::string any_name(World& world) {
    std::string name(1, static_cast<char>('A' + world.random() % 26));
    while (name.size() < 5) {
        name += static_cast<char>('a' + world.random() % 26);
    }
    return name;
}

Bitmap outlined_panel() {
    Bitmap panel{{8, 8}, {30, 30, 30}};
    for (int y = 1; y < panel.size.y - 1; ++y) {
        std::fill_n(&panel.at(1, y), panel.size.x - 2, Color{220, 60, 60});
    }
    return panel;
}

/// Y-sorted units, each with a nine-slice bar and a name that stay as they are.
std::vector<Result> labels(Measure measure) {
    struct Unit {
        Node root, body;
    };
    static constexpr Box bar_box{{-16, -16}, {32, 6}};
    static constexpr float bar_border = 2;
    static constexpr glm::vec2 name_offset{-25, -40};
    World world = wandering_actors({count_for(measure, 5000)});
    const std::size_t panel = add_picture(world, outlined_panel());
    std::vector<std::string> names(world.actors.size());
    std::ranges::generate(names, [&] { return any_name(world); });
    const auto prepare = [&](Ours& ours, const World& first) {
        const auto add = [&, font = body_font(ours.images), stage = add_stage(ours, Order::by_y)](const Actor& actor) {
            const Node root = ours.scene.add_group(stage, {.position = actor.position});
            const Node body = add_body(ours, root, actor, {0, 0});
            ours.scene.add(root, NineSlice{ours.pictures[panel], bar_box.size, glm::vec4{bar_border}},
                           {.position = bar_box.at});
            ours.scene.add(root, Text{names[&actor - first.actors.data()], font}, {.position = name_offset});
            return Unit{root, body};
        };
        follow_actors(ours, first, add,
                      [&ours](const Unit& unit, const Actor& actor) { pose_body(ours, unit.body, actor); });
    };
    const Captions captions = lay_out_captions(world.pictures, names);
    const std::vector<Patch> bar = captions.atlas.nine_slice(panel, bar_box, bar_border);
    const auto paint = [&, sorted = YOrder{}](const World& now, QuadBatch& batch) mutable {
        sorted.sort(now, 64);
        sorted.for_each(now, [&](const Actor& actor, glm::vec2 at) {
            batch.add(actor.image, at);
            batch.add(bar, at);
            batch.add(captions.patches[&actor - now.actors.data()], at + name_offset);
        });
    };
    return Race{measure, world}.ours_and_edits(prepare).sdl2(captions.atlas, paint).run();
}

/// Y-sorted tanks over three screens each way. Each has a hull, a rotating turret, and a shadow in a lower layer.
std::vector<Result> rts(Measure measure) {
    struct Tank {
        Node root, hull, turret;
    };
    static constexpr glm::vec2 turret_offset{0, -3};
    World world = wandering_actors({.count = 30'000, .screens = 3, .flips = true, .replaced = 0.002F});
    vary(world, [](Actor& actor, float phase) { actor.rotation = 3 * std::sin(phase); });
    const std::size_t shadow = add_shadow_picture(world);
    const std::size_t turret = add_picture(world, {{18, 4}, {200, 200, 210}});
    const auto prepare = [=](Ours& ours, const World& first) {
        const auto add = [=, &ours, stage = add_stage(ours, Order::by_y)](const Actor& actor) {
            const Node root = ours.scene.add_group(stage, {.position = actor.position});
            ours.scene.add_sprite(root, ours.pictures[shadow],
                                  {.position = shadow_offset, .anchor = centered, .layer = -1});
            return Tank{
                root, add_body(ours, root, actor, {0, 0}),
                ours.scene.add_sprite(root, ours.pictures[turret],
                                      {.position = turret_offset, .rotation = actor.rotation, .anchor = centered})};
        };
        follow_actors(ours, first, add, [&ours](const Tank& tank, const Actor& actor) {
            pose_body(ours, tank.hull, actor);
            ours.scene.set_rotation(tank.turret, actor.rotation);
        });
    };
    const auto paint = [=, sorted = YOrder{}](const World& now, QuadBatch& batch) mutable {
        sorted.sort(now, actor_size);
        sorted.for_each(now, [&](const Actor& /*actor*/, glm::vec2 at) { batch.add(shadow, at + shadow_offset); });
        sorted.for_each(now, [&](const Actor& actor, glm::vec2 at) {
            batch.add(actor.image, at, actor.flip());
            batch.add_rotated(turret, at + turret_offset, direction_of(actor.rotation));
        });
    };
    return Race{measure, world}.ours_and_edits(prepare).sdl2(paint).run();
}

}  // namespace

void add_unit_trials(std::vector<Trial>& trials) {
    add_both(trials, "units", units_of({20'000}, Order::as_added), {2.8});
    add_both(trials, "horde", horde_of(20'000), {2.5});
    add_both(trials, "horde-3000", horde_of(3000), {2.5});
    add_both(trials, "horde-in-flight", horde_of(20'000, Sync::flush));
    add_both(trials, "bones", bones, {2});
    add_both(trials, "labels", labels, {2});
    add_both(trials, "rts", rts, {2});
}

}  // namespace bench
