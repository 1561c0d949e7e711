#pragma once

#include <cmath>
#include <glm/common.hpp>
#include <glm/mat2x2.hpp>
#include <glm/vec4.hpp>
#include <limits>

#include "batchwork/box.hpp"
#include "batchwork/color.hpp"

namespace batchwork {

/// A 2D affine transform. It has double precision, so that the camera is subtracted before anything is rounded.
struct Transform {
    glm::dmat2 axes{1};
    glm::dvec2 origin{0};

    /// Returns the transform that scales, then rotates, then translates.
    static Transform of(glm::dvec2 position, double rotation = 0, glm::dvec2 scale = {1, 1}) {
        const glm::dvec2 x_axis = rotation == 0 ? glm::dvec2{1, 0} : glm::dvec2{std::cos(rotation), std::sin(rotation)};
        return {{x_axis * scale.x, glm::dvec2{-x_axis.y, x_axis.x} * scale.y}, position};
    }

    glm::dvec2 operator()(glm::dvec2 point) const { return axes * point + origin; }
    Transform operator*(const Transform& inner) const { return {axes * inner.axes, (*this)(inner.origin)}; }
    /// Returns the inverse, whose values are not finite if the transform is singular.
    Transform inverse() const {
        const glm::dmat2 back =
            glm::dmat2{axes[1].y, -axes[0].y, -axes[1].x, axes[0].x} / (axes[0].x * axes[1].y - axes[0].y * axes[1].x);
        return {back, -(back * origin)};
    }
    /// Returns whether the transform keeps the x and y axes aligned: it scales and translates, but does not rotate or
    /// skew.
    bool axis_aligned() const { return axes[0].y == 0 && axes[1].x == 0; }
    bool operator==(const Transform&) const = default;
};

/// An axis-aligned box that grows to contain everything added to it. It starts empty.
struct Aabb {
    glm::dvec2 low{std::numeric_limits<double>::infinity()};
    glm::dvec2 high = -low;

    bool empty() const { return !(low.x <= high.x && low.y <= high.y); }
    void add(glm::dvec2 point) {
        low = glm::min(low, point);
        high = glm::max(high, point);
    }
    void add(const Aabb& other) {
        if (!other.empty()) {
            add(other.low);
            add(other.high);
        }
    }
    bool overlaps(const Aabb& other) const {
        return low.x < other.high.x && low.y < other.high.y && other.low.x < high.x && other.low.y < high.y;
    }
    /// Adds the rectangle from `first` to `last`, transformed.
    void add(const Transform& transform, glm::dvec2 first = {0, 0}, glm::dvec2 last = {1, 1}) {
        for (const glm::dvec2 corner : {first, {last.x, first.y}, {first.x, last.y}, last}) {
            add(transform(corner));
        }
    }
};

inline glm::vec4 normalized_color(Color color) {
    return glm::vec4{color.r, color.g, color.b, color.a} / 255.0F;
}

}  // namespace batchwork
