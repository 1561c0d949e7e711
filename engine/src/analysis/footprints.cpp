#include "analysis/footprints.hpp"

#include <algorithm>
#include <cmath>

namespace batchwork::analysis {
namespace {

template <class Vector>
auto wedge(Vector a, Vector b) {
    return a.x * b.y - a.y * b.x;
}

/// Each of the four cuts of a convex polygon adds a point; the rest is room for rounding.
struct Corners {
    std::array<glm::dvec2, 64> points;
    std::size_t count = 0;

    /// Keeps the part where `sign * (point[axis] - edge)` is not negative.
    void cut(int axis, double edge, double sign, Corners& out) const {
        out.count = 0;
        for (std::size_t i = 0; i < count; ++i) {
            const glm::dvec2 from = points[i];
            const glm::dvec2 to = points[(i + 1) % count];
            const double depth = sign * (from[axis] - edge);
            const double next_depth = sign * (to[axis] - edge);
            if (depth >= 0) {
                out.points[out.count++] = from;
            }
            if ((depth >= 0) != (next_depth >= 0)) {
                out.points[out.count++] = from + (to - from) * (depth / (depth - next_depth));
            }
        }
    }
};

}  // namespace

bool intersect(const Footprint& a, const Footprint& b) {
    const glm::vec2 between = 2.0F * (b.corner - a.corner) + (b.across + b.down) - (a.across + a.down);
    const std::array sides{a.across, a.down, b.across, b.down};
    return std::ranges::all_of(sides, [&](glm::vec2 side) {
        float reach = 0;
        for (const glm::vec2 other : sides) {
            reach += std::abs(wedge(side, other));
        }
        return std::abs(wedge(side, between)) < reach;
    });
}

double area_in_view(const Footprint& quad, glm::vec2 view) {
    const std::array<glm::vec2, 4> corners = quad.corners();
    if (std::ranges::all_of(corners,
                            [&](glm::vec2 at) { return at.x >= 0 && at.y >= 0 && at.x <= view.x && at.y <= view.y; })) {
        return std::abs(wedge(quad.across, quad.down));
    }
    Corners polygon;
    Corners half_cut;
    for (const glm::vec2 corner : corners) {
        polygon.points[polygon.count++] = corner;
    }
    for (int axis = 0; axis < 2; ++axis) {
        polygon.cut(axis, 0, 1, half_cut);
        half_cut.cut(axis, view[axis], -1, polygon);
    }
    double twice = 0;
    for (std::size_t i = 0; i < polygon.count; ++i) {
        twice += wedge(polygon.points[i], polygon.points[(i + 1) % polygon.count]);
    }
    return std::isfinite(twice) ? std::abs(twice) / 2 : 0;
}

std::optional<glm::vec2> locate(const Footprint& quad, glm::vec2 point) {
    const glm::vec2 from_corner = point - quad.corner;
    const glm::vec2 along =
        glm::vec2{wedge(from_corner, quad.down), wedge(quad.across, from_corner)} / wedge(quad.across, quad.down);
    return along.x >= 0 && along.x < 1 && along.y >= 0 && along.y < 1 ? std::optional{along} : std::nullopt;
}

}  // namespace batchwork::analysis
