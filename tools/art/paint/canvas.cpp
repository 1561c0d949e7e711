#include "canvas.hpp"

#include <algorithm>
#include <cmath>

#include "random.hpp"

namespace art {

Canvas::Canvas(int width, int height, float zoom)
    : size_(glm::round(Point{width, height} * zoom)),
      zoom_(zoom),
      premultiplied_(static_cast<std::size_t>(size_.x) * size_.y, glm::vec4{0}) {}

void Canvas::paint(const std::function<Color(Point)>& color_at) {
    for (int y = 0; y < size_.y; ++y) {
        for (int x = 0; x < size_.x; ++x) {
            const Color color = color_at((Point{x, y} + 0.5f) / zoom_);
            glm::vec4& pixel = premultiplied_[y * size_.x + x];
            pixel = glm::mix(pixel, glm::vec4{glm::vec3{color}, 1}, color.a);
        }
    }
}

float Canvas::coverage(float distance, float blur) const {
    const float reach = 0.65f / zoom_ + blur / 2;
    return 1 - glm::smoothstep(-reach, reach, distance);
}

void Canvas::clear(Color color) {
    paint([&](Point) { return color; });
}

void Canvas::fill(const Shape& shape, Color color, float blur) {
    paint([&](Point p) { return faded(color, coverage(shape.distance(p), blur)); });
}

void Canvas::gradient(const Shape& shape, float top, Color upper, float bottom, Color lower) {
    paint([&](Point p) {
        const Color color = glm::mix(upper, lower, std::clamp((p.y - top) / (bottom - top), 0.0f, 1.0f));
        return faded(color, coverage(shape.distance(p)));
    });
}

void Canvas::solid(const Shape& shape, Color color) {
    const float outline = 1 / std::sqrt(zoom_);
    paint([&](Point p) {
        const float distance = shape.distance(p);
        const float alpha = coverage(distance - outline);
        if (alpha == 0) {
            return Color{0};
        }
        const float shade = 1 - coverage(shape.distance(p + Point{1.0f, 1.9f}), 1);
        const float light = 1 - coverage(shape.distance(p - Point{0.5f, 1.2f}), 0.4f);
        const Color body = lighter(darker(color, 0.24f * shade), 0.32f * light);
        return faded(glm::mix(darker(color, 0.78f), body, coverage(distance)), alpha);
    });
}

void Canvas::shadow(const Shape& shape) {
    fill(shape, faded(ink, 0.36f), 3);
}

void Canvas::glow(Point centre, float radius, Color color) {
    paint([&](Point p) {
        const float nearness = 1 - glm::smoothstep(0.0f, radius, glm::distance(p, centre));
        return faded(color, nearness * std::sqrt(nearness));
    });
}

void Canvas::grain(float strength, glm::ivec2 cell, std::uint64_t seed) {
    for (int y = 0; y < size_.y; ++y) {
        const int stagger = Random{seed + y / cell.y}.below(cell.x);
        for (int x = 0; x < size_.x; ++x) {
            Random random{(seed * 1024 + y / cell.y) * 1024 + (x + stagger) / cell.x};
            const float gain = 1 + random.between(-strength, strength);
            premultiplied_[y * size_.x + x] *= glm::vec4{gain, gain, gain, 1};
        }
    }
}

std::vector<std::uint8_t> Canvas::bytes() const {
    std::vector<std::uint8_t> result;
    result.reserve(premultiplied_.size() * 4);
    for (const glm::vec4& pixel : premultiplied_) {
        const Color color = pixel.a * 255 < 0.5f ? Color{0} : Color{glm::vec3{pixel} / pixel.a, pixel.a};
        for (int channel = 0; channel < 4; ++channel) {
            result.push_back(to_byte(color[channel]));
        }
    }
    return result;
}

}  // namespace art
