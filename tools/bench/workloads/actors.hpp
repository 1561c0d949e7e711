// Worlds of game objects that wander and animate.

#pragma once

#include <algorithm>

#include "world.hpp"

namespace bench {

inline constexpr int actor_size = 16;
/// A world's first so many pictures are its actors' frames.
inline constexpr int actor_pictures = 64;

struct Cast {
    std::size_t count = 0;
    int screens = 1;     ///< The field is this many screens each way. Over several, the camera pans.
    bool flips = false;  ///< Whether they face the way they go.
    float replaced = 0;  ///< The share that gives way to new actors in each frame.
    glm::vec2 corner{};  ///< The top left of the field.
};

/// The dead leave the list and the new join its end, so it stays in the order in which the actors were added.
World wandering_actors(const Cast& cast);

/// An actor anywhere in the field, going any way.
Actor any_actor(World& world, const Box& field);
/// Shows the actor's next picture in every fifth frame. Neighbours in the list take turns.
void animate(World& world, Actor& actor);
/// Has `change` called for every actor, with a phase in radians, now and after each step.
void vary(World& world, void (*change)(Actor& actor, float phase));

/// Adds a picture to the world, and returns its number.
std::size_t add_picture(World& world, Bitmap picture);

/// Erases the elements at these indices, which ascend, and keeps the order of the others.
template <class T>
void erase_at(std::vector<T>& elements, const std::vector<std::uint32_t>& indices) {
    for (std::size_t gap = 0; gap < indices.size(); ++gap) {
        const auto end = gap + 1 < indices.size() ? elements.begin() + indices[gap + 1] : elements.end();
        std::move(elements.begin() + indices[gap] + 1, end, elements.begin() + indices[gap] - gap);
    }
    elements.resize(elements.size() - indices.size());
}

}  // namespace bench
