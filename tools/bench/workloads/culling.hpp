// How SDL2's side of a race finds what is in view, and in what order.

#pragma once

#include <algorithm>
#include <bit>
#include <cmath>

#include "world.hpp"

namespace bench {

/// `at` is on the screen, and nothing of the object lies further from it than `reach`.
inline bool in_view(glm::vec2 at, float reach) {
    constexpr glm::vec2 half{screen.x / 2, screen.y / 2};
    // Taking the maximum leaves one branch to predict in place of four.
    return std::max(std::abs(at.x - half.x) - half.x, std::abs(at.y - half.y) - half.y) < reach;
}

/// Calls `visit` with each object in view and its position on the screen.
template <class Objects, class Visit>
void for_each_in_view(const Objects& objects, glm::vec2 camera, float reach, Visit visit) {
    for (const auto& object : objects) {
        if (const glm::vec2 at = object.position - camera; in_view(at, reach)) {
            visit(object, at);
        }
    }
}

/// The actors in view, from the top down. Those of equal y keep the order in which they were added, as nodes do.
class YOrder {
public:
    void sort(const World& world, float reach) {
        keys_.clear();
        for_each_in_view(world.actors, world.camera, reach, [&](const Actor& actor, glm::vec2 /*at*/) {
            // No actor has a negative y, so the bits are in the order of the numbers.
            const std::uint64_t depth = std::bit_cast<std::uint32_t>(actor.position.y);
            keys_.push_back(depth << 32U | static_cast<std::uint32_t>(&actor - world.actors.data()));
        });
        std::sort(keys_.begin(), keys_.end());
    }

    template <class Visit>
    void for_each(const World& world, Visit visit) const {
        const glm::vec2 camera = world.camera;
        for (const std::uint64_t key : keys_) {
            const Actor& actor = world.actors[static_cast<std::uint32_t>(key)];
            visit(actor, actor.position - camera);
        }
    }

private:
    std::vector<std::uint64_t> keys_;
};

}  // namespace bench
