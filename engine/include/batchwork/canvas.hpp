#pragma once

#include <string_view>

#include "batchwork/api.hpp"
#include "batchwork/scene.hpp"

namespace batchwork {

/// As in `NodeOptions`.
struct DrawOptions {
    float rotation = 0;
    glm::vec2 scale{1, 1};
    glm::vec2 anchor{0, 0};
    Color color{};
    Blend blend = Blend::normal;
};

class CanvasSprites;

/// For programs that keep no scene: say what to draw, in order, and give the canvas to `Renderer::render`.
class BATCHWORK_API Canvas {
public:
    explicit Canvas(const Images& images);

    void draw(Image image, glm::vec2 position, const DrawOptions& options = {});
    void draw(std::string_view utf8, const Font& font, glm::vec2 position, const DrawOptions& options = {},
              const TextStyle& style = {});
    void draw(const Rectangle& rectangle, glm::vec2 position, const DrawOptions& options = {});
    void draw(const Circle& circle, glm::vec2 position, const DrawOptions& options = {});
    void draw(const Line& line, Color color = {}, Blend blend = Blend::normal);
    /// Forgets what was drawn. `Renderer::render` does this.
    void clear();

    /// What was drawn so far, for all that takes a scene, such as a `Recording`.
    const Scene& scene() const { return scene_; }

private:
    Scene scene_;
    CanvasSprites* sprites_;
};

}  // namespace batchwork
