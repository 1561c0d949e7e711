// A side-scroller. It has planes of scenery with parallax, a pool of objects that are shown and hidden, and damage
// numbers that float up and fade.

#include "workloads/workloads.hpp"

#include "workloads/captions.hpp"
#include "workloads/follow.hpp"
#include "workloads/painters.hpp"

namespace bench {
namespace {

constexpr std::array parallax_factors{0.25F, 0.5F, 0.75F};
constexpr float camera_travel = 7 * screen.x;
constexpr int pool_cycle_frames = 120;
constexpr int popup_frames = 45;
constexpr int damage_end = 1000;

/// The world's sprites are its scenery, in planes of equal length.
std::span<const Sprite> plane_of(const World& world, std::size_t plane) {
    const std::size_t length = world.sprites.size() / parallax_factors.size();
    return std::span{world.sprites}.subspan(plane * length, length);
}

Color color_of(const Popup& popup) {
    return {255, 220, 80, static_cast<std::uint8_t>(255 - 5 * popup.age)};
}

/// Each object is shown somewhere in view for half of its cycle, and then waits in the pool.
void step_pool(World& world) {
    world.changed.clear();
    for (std::uint32_t index = 0; index < world.actors.size(); ++index) {
        Actor& actor = world.actors[index];
        const std::uint32_t offset = index * 2654435761U >> 16U;
        if (const bool visible = (world.frame + offset) % pool_cycle_frames < pool_cycle_frames / 2;
            visible != actor.visible) {
            actor = any_actor(world, {world.camera, glm::vec2{screen}});
            actor.visible = visible;
            world.changed.push_back(index);
        } else if (visible) {
            actor.position += actor.velocity;
            animate(world, actor);
        }
    }
}

Popup any_popup(World& world) {
    return {world.camera + world.anywhere(40), static_cast<int>(world.random() % damage_end)};
}

World scrolling_level(Measure measure) {
    World world = wandering_actors({count_for(measure, 20'000)});
    for (const float factor : parallax_factors) {
        const Box plane{{0, 0}, {screen.x + factor * camera_travel, screen.y}};
        for (std::size_t i = 0; i < count_for(measure, 10'000); ++i) {
            const Actor scenery = any_actor(world, plane);
            world.sprites.push_back({scenery.position, 0, scenery.image});
        }
    }
    for (int i = 0; i < 500; ++i) {
        world.popups.emplace_back(any_popup(world)).age = i % popup_frames;
    }
    world.move = [](World& now) {
        now.camera.x = camera_travel * (0.5F - 0.5F * std::cos((now.frame + 100) / 800.0F));
        step_pool(now);
        for (Popup& popup : now.popups) {
            popup.position.y -= 1;
            if (++popup.age == popup_frames) {
                popup = any_popup(now);
            }
        }
    };
    world.step();
    return world;
}

void follow_level(Ours& ours, const World& first) {
    Scene& scene = ours.scene;
    for (std::size_t plane = 0; plane < parallax_factors.size(); ++plane) {
        const Node group = scene.add_group(scene.root(), {.scroll = {.factor = {parallax_factors[plane], 1}}});
        for (const Sprite& sprite : plane_of(first, plane)) {
            ours.add(sprite, group);
        }
    }
    const Node pool = add_stage(ours, Order::as_added);
    for (const Actor& actor : first.actors) {
        scene.set_visible(ours.nodes.emplace_back(add_body(ours, pool, actor, actor.position)), actor.visible);
    }
    const Font font = body_font(ours.images);
    const Node overlay = scene.add_group(scene.root());
    std::vector<Node> numbers(first.popups.size());
    std::ranges::transform(first.popups, numbers.begin(), [&](const Popup& popup) {
        return scene.add(overlay, Text{std::to_string(popup.number), font});
    });
    ours.hand_over = [&ours, &scene, numbers](const World& now) {
        for (const std::uint32_t toggled : now.changed) {
            const Actor& actor = now.actors[toggled];
            scene.set_visible(ours.nodes[toggled], actor.visible);
            if (actor.visible) {
                scene.set_image(ours.nodes[toggled], ours.pictures[actor.image]);
            }
        }
        for (std::size_t i = 0; i < now.actors.size(); ++i) {
            if (const Actor& actor = now.actors[i]; actor.visible) {
                scene.set_position(ours.nodes[i], actor.position);
                pose_body(ours, ours.nodes[i], actor);
            }
        }
        for (std::size_t i = 0; i < numbers.size(); ++i) {
            const Popup& popup = now.popups[i];
            if (popup.age == 0) {
                scene.set_text(numbers[i], std::to_string(popup.number));
            }
            scene.set_position(numbers[i], popup.position);
            scene.set_color(numbers[i], color_of(popup));
        }
    };
}

std::vector<Result> scroller(Measure measure) {
    const World world = scrolling_level(measure);
    const Captions numbers = lay_out_numbers(world.pictures, damage_end);
    const auto paint = [&](const World& now, QuadBatch& batch) {
        constexpr float reach = actor_size / 2.0F;
        for (std::size_t plane = 0; plane < parallax_factors.size(); ++plane) {
            for_each_in_view(plane_of(now, plane), now.camera * glm::vec2{parallax_factors[plane], 1}, reach,
                             [&](const Sprite& sprite, glm::vec2 at) { batch.add(sprite.image, at); });
        }
        for_each_in_view(now.actors, now.camera, reach, [&](const Actor& actor, glm::vec2 at) {
            if (actor.visible) {
                batch.add(actor.image, at);
            }
        });
        for_each_in_view(now.popups, now.camera, 40, [&](const Popup& popup, glm::vec2 at) {
            batch.add(numbers.patches[popup.number], at, premultiplied(color_of(popup)));
        });
    };
    return Race{measure, world}.ours_and_edits(follow_level).sdl2(numbers.atlas, paint).run();
}

}  // namespace

void add_scroller_trials(std::vector<Trial>& trials) {
    add_both(trials, "scroller", scroller, {2});
}

}  // namespace bench
