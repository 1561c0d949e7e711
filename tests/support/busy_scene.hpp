#pragma once

#include "support/random_scene.hpp"

namespace test {

/// A random scene with, by chance, each kind of figure, clips, materials, static and cached groups, instances,
/// tiles and callbacks, seen through any kind of view.
class BusyScene : public RandomScene {
public:
    explicit BusyScene(unsigned seed);

private:
    NodeOptions anywhere();
    void add_map();
    void add_figures(Node parent);

    Font font_;
    std::vector<Material> materials_;
};

}  // namespace test
