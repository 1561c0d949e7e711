#pragma once

#include "support/headless_context.hpp"
#include "systems/system.hpp"

namespace bench {

/// The anchor of every sprite.
inline constexpr glm::vec2 centered{0.5F, 0.5F};

/// Batchwork, through its public API and with its default settings. A workload fills the scene, and says how a
/// frame's changes are handed over.
class Ours : public System {
public:
    /// Adds the world's pictures as `pictures`.
    explicit Ours(const World& world, std::string its_name = "batchwork");

    void enter() override { context_.make_current(); }
    Bitmap picture() override { return renderer.read_pixels(screen); }

    /// A node for one of the world's sprites.
    Node add(const Sprite& sprite, Node parent = {}, const Material& material = {});
    /// Adds all the world's sprites under the root, as `nodes`, and moves each in every frame.
    void follow_all(const World& world);

private:
    Counts submit(const World& world) override;

    support::HeadlessContext context_{screen};

public:
    Renderer renderer{support::HeadlessContext::loader()};
    Images images;
    std::vector<Image> pictures;
    Scene scene{images};
    std::vector<Node> nodes;
    std::optional<Canvas> canvas;  ///< If set, it is drawn in place of the scene.
    View view{.size = screen, .background = backdrop};
    bool renders = true;  ///< If not, a frame is only handed over.
    std::function<void(const World&)> hand_over = [](const World&) {};
};

}  // namespace bench
