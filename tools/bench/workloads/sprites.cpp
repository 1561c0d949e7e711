// Workloads of plain sprites.

#include "workloads/workloads.hpp"

#include <algorithm>
#include <numeric>

#include "workloads/materials.hpp"
#include "workloads/painters.hpp"

namespace bench {
namespace {

std::size_t sprites_for(Measure measure) {
    return count_for(measure, 100'000);
}

/// Every sprite is a node that moves in every frame.
auto all_moving(Crowd crowd) {
    return [crowd](Measure measure) {
        Crowd sized = crowd;
        sized.count = crowd.count != 0 ? crowd.count : sprites_for(measure);
        return Race{measure, bouncing_discs(sized)}.ours(&Ours::follow_all).peers().run();
    };
}

/// As `all_moving`, and also beside the plain way to use SDL2.
auto beside_plain_sdl2(int images) {
    return [images](Measure measure) {
        const World world = bouncing_discs({.count = sprites_for(measure), .images = images});
        return Race{measure, world}.ours(&Ours::follow_all).peers().plain_sdl2().run();
    };
}

/// The floor stays out, because it has one buffer and would write over a frame in flight.
std::vector<Result> bunny_in_flight(Measure measure) {
    const World world = bouncing_discs({sprites_for(measure)});
    return Race{measure, world}.ending_frames_with(Sync::flush).ours(&Ours::follow_all).sdl2(paint_sprites).run();
}

std::vector<Result> particles(Measure measure) {
    const auto prepare = [](Ours& ours, const World& world) {
        Instances instances{ours.images, ours.pictures[0], world.sprites.size()};
        ours.scene.add(ours.scene.root(), instances, {.anchor = centered});
        ours.hand_over = [instances](const World& now) mutable {
            std::ranges::transform(now.sprites, instances.positions().begin(), &Sprite::position);
        };
    };
    return Race{measure, bouncing_discs({sprites_for(measure)})}.ours(prepare).peers().run();
}

std::vector<Result> immediate(Measure measure) {
    const auto prepare = [](Ours& ours, const World& /*world*/) {
        ours.hand_over = [&ours, &canvas = ours.canvas.emplace(ours.images)](const World& now) {
            for (const Sprite& sprite : now.sprites) {
                canvas.draw(ours.pictures[sprite.image], sprite.position, {.anchor = centered});
            }
        };
    };
    return Race{measure, bouncing_discs({sprites_for(measure)})}.ours(prepare).peers().run();
}

std::vector<Result> still(Measure measure) {
    World world = bouncing_discs({sprites_for(measure)});
    world.move = [](World& now) {
        now.camera = 20.0F * glm::vec2{std::cos(now.frame / 9.0F), std::sin(now.frame / 9.0F)};
    };
    const auto prepare = [](Ours& ours, const World& first) {
        for (const Sprite& sprite : first.sprites) {
            ours.add(sprite);
        }
    };
    return Race{measure, world}.ours(prepare).peers().run();
}

/// Puts a hundredth of the sprites somewhere else, and lists them.
void scatter_a_few(World& world) {
    world.changed.resize(world.sprites.size() / 100);
    for (std::uint32_t& index : world.changed) {
        index = world.random() % world.sprites.size();
        world.sprites[index].position = world.anywhere(16);
    }
}

std::vector<Result> tree(Measure measure) {
    static constexpr int levels = 6;
    static constexpr std::size_t children = 7;
    static constexpr glm::vec2 each_group{3, 2};
    static constexpr glm::vec2 all_groups = each_group * (levels - 1.0F);
    World world = bouncing_discs({sprites_for(measure)});
    world.move = scatter_a_few;
    const auto prepare = [](Ours& ours, const World& first) {
        std::vector<Node> path(levels, ours.scene.root());
        for (Sprite sprite : first.sprites) {
            std::size_t leaves_below = std::pow(children, levels - 1);
            for (int level = 1; level < levels; ++level, leaves_below /= children) {
                if (ours.nodes.size() % leaves_below == 0) {
                    path[level] = ours.scene.add_group(path[level - 1], {.position = each_group});
                }
            }
            sprite.position -= all_groups;
            ours.nodes.push_back(ours.add(sprite, path.back()));
        }
        ours.hand_over = [&ours](const World& now) {
            for (const std::uint32_t index : now.changed) {
                ours.scene.set_position(ours.nodes[index], now.sprites[index].position - all_groups);
            }
        };
    };
    return Race{measure, world}.ours(prepare).peers().run();
}

/// All move, and a hundredth, at random, give way to new nodes. Those are on top, but all look alike.
std::vector<Result> churn(Measure measure) {
    World world = bouncing_discs({sprites_for(measure)});
    world.then(scatter_a_few);
    const auto prepare = [](Ours& ours, const World& first) {
        ours.follow_all(first);
        ours.hand_over = [&ours, move_all = ours.hand_over](const World& now) {
            for (const std::uint32_t index : now.changed) {
                ours.scene.remove(ours.nodes[index]);
                ours.nodes[index] = ours.add(now.sprites[index]);
            }
            move_all(now);
        };
    };
    return Race{measure, world}.ours(prepare).peers().run();
}

/// Against our own `adjacent`: each sprite has one of `count` materials, at random.
auto shaded(std::size_t sprites, int shaders, int count) {
    return [=](Measure measure) {
        const auto prepare = [=](Ours& ours, const World& world) {
            const std::vector<Material> materials = tinting_materials(shaders, count);
            std::minstd_rand random;
            for (const Sprite& sprite : world.sprites) {
                ours.nodes.push_back(ours.add(sprite, {}, materials[random() % count]));
            }
            ours.follow_all(world);
        };
        return Race{measure, bouncing_discs({sprites})}
            .ours(prepare)
            .ours_under(Batching::adjacent, prepare, "adjacent")
            .run();
    };
}

}  // namespace

void add_sprite_trials(std::vector<Trial>& trials) {
    const Target near_floor = within(1.1, "floor");
    add_both(trials, "bunny", beside_plain_sdl2(1), {}, near_floor);
    add_both(trials, "bunny-in-flight", bunny_in_flight);
    add_both(trials, "spin", all_moving({.turns = true}), {}, near_floor);
    add_both(trials, "mixed", beside_plain_sdl2(64), {}, near_floor);
    add_both(trials, "blend", all_moving({.additive = 0.3F}), {}, near_floor);
    add_both(trials, "particles", particles, {}, near_floor);
    add_both(trials, "still", still, {}, near_floor);
    add_both(trials, "tree", tree, {}, near_floor);
    add_both(trials, "churn", churn, {}, near_floor);
    add_both(trials, "crowd", all_moving({50'000, 32}), {}, {3, "floor"});
    add_both(trials, "immediate", immediate, {}, near_floor);
    add_both(trials, "bunny-100", all_moving({100}), {1}, {1});
    trials.push_back({"bunny-10000", Measure::submit, all_moving({10'000})});
    trials.push_back({"bunny-1000000", Measure::submit, all_moving({1'000'000})});
    add_both(trials, "shaders", shaded(20'000, 4, 4), {3, "adjacent"}, {}, "adjacent");
    add_both(trials, "materials", shaded(10'000, 1, 1000), {4, "adjacent"}, {}, "adjacent");
}

}  // namespace bench
