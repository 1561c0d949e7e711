#include "stage.hpp"

namespace art {

Sprite& Sprite::scaled(float x, float y) {
    scale *= Point{x, y};
    return *this;
}

Sprite& Sprite::turned(float angle) {
    degrees += angle;
    return *this;
}

Sprite& Sprite::tinted(Color tint) {
    color *= tint;
    return *this;
}

Sprite& Sprite::shining(Color tint) {
    additive = true;
    return tinted(tint);
}

Sprite& Sprite::at_depth(float depth) {
    z = depth;
    return *this;
}

Sprite& Sprite::moving(const std::string& how) {
    motion = how;
    return *this;
}

Sprite& Sprite::walking_to(Point end) {
    goal = end;
    return scaled(end.x < position.x ? -1 : 1, 1).moving("walk");
}

Sprite& Layer::tile(const std::string& image, Point corner) {
    return sprites.emplace_back(Sprite{image, corner, {0, 0}});
}

Sprite& Layer::put(const std::string& image, Point centre) {
    return sprites.emplace_back(Sprite{image, centre, {0.5f, 0.5f}});
}

Sprite& Layer::stand(const std::string& image, Point foot) {
    return sprites.emplace_back(Sprite{image, glm::round(foot), {0.5f, 1}}).at_depth(std::round(foot.y));
}

void Layer::bake(const std::function<Color(Point)>& light) {
    for (Sprite& sprite : sprites) {
        if (!sprite.additive) {
            sprite.tinted(light(sprite.position));
        }
    }
}

}  // namespace art
