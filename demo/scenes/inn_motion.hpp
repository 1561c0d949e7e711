#pragma once

#include <vector>

#include "batchwork/scene.hpp"

namespace demo {

/// Brings one screen of `assets/inn/inn.json` to life. A node with the id `<motion>-<n>` moves:
///
///   walk     to the node `goal-<n>` and back, stepping through its frames
///   cycle    through the images `<name>-0`, `<name>-1`, ... and back
///   bob, sway, drift, rise, flicker, twinkle   about the pose that it has in the file
///
/// Other nodes stay as they are, so any scene may be given.
class InnMotion {
public:
    /// Remembers the present pose of every node that moves.
    explicit InnMotion(const batchwork::Scene& scene);

    /// Poses the same scene for the time `seconds`, whatever came before. Allocates nothing. Skips removed nodes.
    void animate(batchwork::Scene& scene, double seconds) const;

    /// A node that moves, and its pose at rest.
    struct Actor {
        void (*move)(batchwork::Scene&, const Actor&, double seconds);
        batchwork::Node node;
        batchwork::NodeOptions rest;
        double phase;  ///< From 0 to 1; keeps neighbours out of step.
        glm::vec2 goal;
        std::vector<batchwork::Image> frames;
    };

private:
    void enlist(const batchwork::Scene& scene, batchwork::Node node);

    std::vector<Actor> actors_;
};

}  // namespace demo
