#pragma once

#include "support/gl_test.hpp"
#include "support/pictures.hpp"

namespace test {

/// A scene whose every frame is checked against a plain drawing of it.
class StillScene : public GlTest {
protected:
    /// Blocks of 2 pixels in rows of 100.
    std::vector<Node> fill(Node parent, int count) {
        std::vector<Node> nodes(count);
        for (int i = 0; i < count; ++i) {
            nodes[i] = scene.add_sprite(parent, block,
                                        {.position = 2 * glm::ivec2{i % 100, i / 100}, .color = random.color()});
        }
        return nodes;
    }
    /// Draws as by default, checks the picture against a plain one, and returns the counts.
    FrameStats frame() {
        const Bitmap picture = draw(scene, view);
        EXPECT_TRUE(same_picture(picture, plain.snapshot(scene, view), 1));
        return renderer.stats();
    }

    Renderer plain{counting_loader, {.strategy = "none", .batching = Batching::adjacent}};
    Random random{1};
    Image block = images.add({{2, 2}, white});
    Scene scene{images};
    Node root = scene.root();
    View view{.size = {256, 256}};
};

}  // namespace test
