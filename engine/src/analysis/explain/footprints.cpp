#include "analysis/explain/footprints.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <optional>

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

/// How far `point` lies across and down the quad, each from 0 to 1, if it lies on it.
std::optional<glm::vec2> locate(const Footprint& quad, glm::vec2 point) {
    const glm::vec2 from_corner = point - quad.corner;
    const glm::vec2 along =
        glm::vec2{wedge(from_corner, quad.down), wedge(quad.across, from_corner)} / wedge(quad.across, quad.down);
    const bool inside =
        along.x >= 0 && along.y >= 0 && (quad.triangle ? along.x + along.y : std::max(along.x, along.y)) < 1;
    return inside ? std::optional{along} : std::nullopt;
}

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

double area_within(const Footprint& quad, glm::vec4 clip) {
    const std::array<glm::vec2, 4> corners = quad.corners();
    if (std::ranges::all_of(corners, [&](glm::vec2 at) {
            return at.x >= clip.x && at.y >= clip.y && at.x <= clip.z && at.y <= clip.w;
        })) {
        return std::abs(wedge(quad.across, quad.down)) / (quad.triangle ? 2.0 : 1.0);
    }
    Corners polygon;
    Corners half_cut;
    for (const glm::vec2 corner : corners) {
        polygon.points[polygon.count++] = corner;
    }
    for (int axis = 0; axis < 2; ++axis) {
        polygon.cut(axis, clip[axis], 1, half_cut);
        half_cut.cut(axis, clip[axis + 2], -1, polygon);
    }
    double twice = 0;
    for (std::size_t i = 0; i < polygon.count; ++i) {
        twice += wedge(polygon.points[i], polygon.points[(i + 1) % polygon.count]);
    }
    return std::isfinite(twice) ? std::abs(twice) / 2 : 0;
}

bool shows_at(const Pass& frame, std::uint32_t quad, const ImageList& images, glm::vec2 point) {
    const std::optional<glm::vec2> along = locate(footprint_of(frame, quad), point);
    const Fill fill = fill_of(frame, quad, images);
    const GroupTransform& transform = frame.transform_of(quad);
    if (!along || fill.tint.a == 0 ||
        !passes_clips(transform.clip, static_cast<std::size_t>(transform.rotated_clip), frame.transforms, point) ||
        (fill.disc && glm::length(*along - 0.5F) > 0.5F)) {
        return false;
    }
    const std::uint32_t image = image_of(frame, quad);
    if (image == no_index || images[image].pixels->is_gpu_drawn() || (*frame.quads)[quad].material() != 0) {
        return true;
    }
    const Bitmap& bitmap = images[image].pixels->bitmap;
    const glm::ivec2 texel = glm::clamp(fill.part.at(*along), glm::vec2{0}, glm::vec2{bitmap.size - 1});
    return bitmap.at(texel.x, texel.y).a != 0;
}

}  // namespace batchwork::analysis
