#include "shape.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace art {
namespace {

/// How far along the segment from `a` to `b` its nearest point to `p` lies, from 0 to 1.
float nearest_fraction(Point p, Point a, Point b) {
    return std::clamp(glm::dot(p - a, b - a) / std::max(glm::dot(b - a, b - a), 1e-6f), 0.0f, 1.0f);
}

float distance_to_path(Point p, const std::vector<Point>& path) {
    float nearest = std::numeric_limits<float>::max();
    for (std::size_t i = 1; i < path.size(); ++i) {
        const Point foot = glm::mix(path[i - 1], path[i], nearest_fraction(p, path[i - 1], path[i]));
        nearest = std::min(nearest, glm::distance(p, foot));
    }
    return nearest;
}

bool encloses(const std::vector<Point>& loop, Point p) {
    bool inside = false;
    for (std::size_t i = 1; i < loop.size(); ++i) {
        const Point a = loop[i - 1];
        const Point b = loop[i];
        if ((a.y > p.y) != (b.y > p.y) && p.x < a.x + (p.y - a.y) * (b.x - a.x) / (b.y - a.y)) {
            inside = !inside;
        }
    }
    return inside;
}

}  // namespace

Shape Shape::grown(float amount) const {
    return {[*this, amount](Point p) { return distance(p) - amount; }};
}

Shape Shape::rim(float width) const {
    return {[*this, width](Point p) { return std::abs(distance(p)) - width / 2; }};
}

Shape Shape::moved(Point offset) const {
    return {[*this, offset](Point p) { return distance(p - offset); }};
}

Shape Shape::turned(Point pivot, float degrees) const {
    return {[*this, pivot, right = heading(degrees + 90), down = heading(degrees + 180)](Point p) {
        return distance(pivot + Point{glm::dot(p - pivot, right), glm::dot(p - pivot, down)});
    }};
}

Shape Shape::mirrored(float axis) const {
    return {[*this, axis](Point p) { return std::min(distance(p), distance({2 * axis - p.x, p.y})); }};
}

Shape operator|(const Shape& a, const Shape& b) {
    return {[a, b](Point p) { return std::min(a.distance(p), b.distance(p)); }};
}

Shape operator&(const Shape& a, const Shape& b) {
    return {[a, b](Point p) { return std::max(a.distance(p), b.distance(p)); }};
}

Shape operator-(const Shape& a, const Shape& b) {
    return {[a, b](Point p) { return std::max(a.distance(p), -b.distance(p)); }};
}

Point heading(float degrees) {
    return {std::sin(glm::radians(degrees)), -std::cos(glm::radians(degrees))};
}

Shape circle(Point centre, float radius) {
    return {[=](Point p) { return glm::distance(p, centre) - radius; }};
}

Shape circle(float x, float y, float radius) {
    return circle({x, y}, radius);
}

Shape ellipse(float x, float y, float radius_x, float radius_y) {
    // A first-order estimate: exact on the edge, which is where it shows.
    return {[centre = Point{x, y}, radii = Point{radius_x, radius_y}](Point p) {
        const Point unit = (p - centre) / radii;
        const float reach = glm::length(unit);
        return reach < 1e-4f ? -std::min(radii.x, radii.y) : reach * (reach - 1) / glm::length(unit / radii);
    }};
}

Shape box(float left, float top, float right, float bottom, float corner) {
    return {[low = Point{left, top} + corner, high = Point{right, bottom} - corner, corner](Point p) {
        const Point outside = glm::max(low - p, p - high);
        return glm::length(glm::max(outside, 0.0f)) + std::min(std::max(outside.x, outside.y), 0.0f) - corner;
    }};
}

Shape stroke(const std::vector<Point>& points, float width) {
    return {[=](Point p) { return distance_to_path(p, points) - width / 2; }};
}

Shape polygon(const std::vector<Point>& points) {
    std::vector<Point> loop = points;
    loop.push_back(points.front());
    return {[loop](Point p) { return distance_to_path(p, loop) * (encloses(loop, p) ? -1.0f : 1.0f); }};
}

Shape star(Point centre, float outer, float inner, int tips) {
    std::vector<Point> corners(2 * static_cast<std::size_t>(tips));
    for (int i = 0; i < 2 * tips; ++i) {
        corners[i] = centre + heading(180.0f * i / tips) * (i % 2 == 0 ? outer : inner);
    }
    return polygon(corners);
}

Shape drop(Point centre, float radius, Point tip) {
    return {[=](Point p) {
        const float along = nearest_fraction(p, centre, tip);
        return glm::distance(p, glm::mix(centre, tip, along)) - radius * (1 - along * along);
    }};
}

}  // namespace art
