#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "palette.hpp"
#include "shape.hpp"

namespace art {

/// A picture being painted, clear at first. Shapes are in design units, of which one covers `zoom` pixels.
class Canvas {
public:
    Canvas(int width, int height, float zoom = 1);

    glm::ivec2 size() const { return size_; }

    void clear(Color color);
    /// A flat colour whose edge fades over `blur` units.
    void fill(const Shape& shape, Color color, float blur = 0);
    /// A colour that goes from `upper` at height `top` to `lower` at `bottom`.
    void gradient(const Shape& shape, float top, Color upper, float bottom, Color lower);
    /// The house style for objects: outlined, lit from the upper left and shaded opposite.
    void solid(const Shape& shape, Color color);
    /// The soft shadow of something that stands in `shape`.
    void shadow(const Shape& shape);
    /// Light that falls off smoothly to nothing at `radius`.
    void glow(Point centre, float radius, Color color);
    /// Varies the brightness of what is painted, in cells of `cell` pixels.
    void grain(float strength, glm::ivec2 cell, std::uint64_t seed = 1);

    /// Rows of 8-bit RGBA with straight alpha, from the top.
    std::vector<std::uint8_t> bytes() const;

private:
    void paint(const std::function<Color(Point)>& color_at);
    float coverage(float distance, float blur = 0) const;

    glm::ivec2 size_;
    float zoom_;
    std::vector<glm::vec4> premultiplied_;
};

}  // namespace art
