#include "systems/ours.hpp"

namespace bench {

Ours::Ours(const World& world, std::string its_name) : System{std::move(its_name)} {
    load_gl(support::HeadlessContext::loader());
    for (const Bitmap& bitmap : world.pictures) {
        pictures.push_back(images.add(bitmap));
    }
}

Counts Ours::submit(const World& world) {
    hand_over(world);
    if (!renders) {
        return {};
    }
    view.camera.center = glm::dvec2{world.camera} + glm::dvec2{screen} / 2.0;
    const FrameStats& stats = canvas ? renderer.render(*canvas, view) : renderer.render(scene, view);
    return {stats.draw_calls, stats.uploaded_bytes, stats.quads};
}

Node Ours::add(const Sprite& sprite, Node parent, const Material& material) {
    return scene.add_sprite(parent ? parent : scene.root(), pictures[sprite.image],
                            {.position = sprite.position,
                             .rotation = sprite.rotation,
                             .anchor = centered,
                             .blend = sprite.additive ? Blend::add : Blend::normal,
                             .material = material});
}

void Ours::follow_all(const World& world) {
    while (nodes.size() < world.sprites.size()) {
        nodes.push_back(add(world.sprites[nodes.size()]));
    }
    hand_over = [this](const World& now) {
        const Node* node = nodes.data();
        for (const Sprite& sprite : now.sprites) {
            scene.set_position(*node, sprite.position);
            if (now.turns) {
                scene.set_rotation(*node, sprite.rotation);
            }
            ++node;
        }
    };
}

}  // namespace bench
