#pragma once

#include <functional>
#include <vector>

#include <glm/glm.hpp>

namespace art {

using Point = glm::vec2;

/// A region of the plane, given by the distance to its edge: negative inside.
struct Shape {
    std::function<float(Point)> distance;

    Shape grown(float amount) const;
    /// A band of `width` along the edge.
    Shape rim(float width) const;
    Shape moved(Point offset) const;
    /// Turned clockwise about `pivot`.
    Shape turned(Point pivot, float degrees) const;
    /// The shape together with its reflection in the upright line through `axis`.
    Shape mirrored(float axis) const;
};

Shape operator|(const Shape& a, const Shape& b);
Shape operator&(const Shape& a, const Shape& b);
Shape operator-(const Shape& a, const Shape& b);

/// The unit vector `degrees` clockwise from straight up.
Point heading(float degrees);

Shape circle(float x, float y, float radius);
Shape circle(Point centre, float radius);
Shape ellipse(float x, float y, float radius_x, float radius_y);
Shape box(float left, float top, float right, float bottom, float corner = 0);
/// A line through two or more points, with round ends.
Shape stroke(const std::vector<Point>& points, float width);
Shape polygon(const std::vector<Point>& points);
Shape star(Point centre, float outer, float inner, int tips = 5);
/// A circle drawn out to a point at `tip`: a flame, a leaf or an ear.
Shape drop(Point centre, float radius, Point tip);

}  // namespace art
