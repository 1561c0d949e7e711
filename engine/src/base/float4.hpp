// The vector arithmetic for one node at a time. Highway would need a call through a pointer, which costs more than the
// few steps that a node takes.
#pragma once

#include <bit>
#include <cstring>

#include <glm/vec2.hpp>
#include <glm/vec4.hpp>

namespace batchwork {

/// Four floats in one register, where the compiler has such a type. Use only braces, `[]` and arithmetic on it.
/// One that holds a point has it in its first two.
#ifdef __GNUC__
using Float4 = float __attribute__((vector_size(4 * sizeof(float))));
using Double2 = double __attribute__((vector_size(2 * sizeof(double))));
#else
using Float4 = glm::vec4;
using Double2 = glm::dvec2;
#endif

/// The point, and two zeros. Going through a double makes it one load.
inline Float4 to_float4(const glm::vec2& point) {
    double both = 0;
    std::memcpy(&both, &point, sizeof both);
    return std::bit_cast<Float4>(Double2{both, 0});
}
inline Float4 to_float4(const glm::vec4& all) {
    Float4 loaded;
    std::memcpy(&loaded, &all, sizeof loaded);
    return loaded;
}
inline glm::vec2 to_point(Float4 point) {
    return {point[0], point[1]};
}

template <int A, int B, int C, int D>
Float4 shuffle(Float4 from) {
    return Float4{from[A], from[B], from[C], from[D]};
}

/// A 2x2 matrix: its x axis, and then its y axis.
struct Axes {
    Float4 values{1, 0, 0, 1};

    /// Scales, and then rotates by the angle whose cosine and sine are `direction`.
    static Axes of(Float4 scale, Float4 direction) {
        return Axes{shuffle<0, 1, 1, 0>(direction) * Float4{1, 1, -1, 1}}.scaled(scale);
    }

    glm::vec2 x_axis() const { return {values[0], values[1]}; }
    glm::vec2 y_axis() const { return {values[2], values[3]}; }

    /// The matrix that scales by two factors first, and then applies this one.
    Axes scaled(Float4 factors) const { return {values * shuffle<0, 0, 1, 1>(factors)}; }
    Float4 operator*(Float4 point) const {
        const Float4 parts = scaled(point).values;
        return parts + shuffle<2, 3, 2, 3>(parts);
    }
    Axes operator*(Axes inner) const {
        return {shuffle<0, 1, 0, 1>(values) * shuffle<0, 0, 2, 2>(inner.values) +
                shuffle<2, 3, 2, 3>(values) * shuffle<1, 1, 3, 3>(inner.values)};
    }
};

}  // namespace batchwork
