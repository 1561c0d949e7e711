// How our side of a race keeps a scene in step with a world's actors.

#pragma once

#include "systems/ours.hpp"
#include "workloads/actors.hpp"

namespace bench {

/// A group under the root, for the actors.
inline Node add_stage(Ours& ours, Order order) {
    return ours.scene.add_group(ours.scene.root(), {.sort_by_y = order == Order::by_y});
}

/// The actor's main sprite.
inline Node add_body(Ours& ours, Node parent, const Actor& actor, glm::vec2 position) {
    return ours.scene.add_sprite(parent, ours.pictures[actor.image],
                                 {.position = position, .scale = actor.flip(), .anchor = centered});
}

/// Sets the main sprite's image and flip, where they changed.
inline void pose_body(Ours& ours, Node body, const Actor& actor) {
    if (actor.image_changed) {
        ours.scene.set_image(body, ours.pictures[actor.image]);
    }
    if (actor.turned) {
        ours.scene.set_scale(body, actor.flip());
    }
}

/// Gives each actor the nodes that `add(actor)` returns, of which `root` holds the others. In every frame it removes
/// those of the dead, moves each `root` and calls `update(nodes, actor)`, and then adds those of the new.
template <class Add, class Update>
void follow_actors(Ours& ours, const World& first, const Add& add, const Update& update) {
    using Nodes = std::invoke_result_t<Add, const Actor&>;
    const auto add_new = [add](std::vector<Nodes>& all, const World& now) {
        while (all.size() < now.actors.size()) {
            all.push_back(add(now.actors[all.size()]));
        }
    };
    std::vector<Nodes> all;
    add_new(all, first);
    ours.hand_over = [&ours, all, add_new, update](const World& now) mutable {
        for (const std::uint32_t dead : now.changed) {
            ours.scene.remove(all[dead].root);
        }
        erase_at(all, now.changed);
        const Actor* actor = now.actors.data();
        for (const Nodes& nodes : all) {
            ours.scene.set_position(nodes.root, actor->position);
            update(nodes, *actor++);
        }
        add_new(all, now);
    };
}

}  // namespace bench
