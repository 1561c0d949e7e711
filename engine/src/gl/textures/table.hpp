#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "gl/context.hpp"

namespace batchwork {

/// Records of whole vec4s that shaders read from a floating-point texture, which OpenGL ES 3.0 also has.
/// Use it within a `DrawState`.
class Table {
public:
    explicit Table(const Gl& gl) : gl_{&gl}, texture_{gl} {}

    /// Uploads the records, which are never none, unless they are as before. Returns how many bytes it uploaded.
    std::size_t update(std::span<const std::byte> bytes);
    void bind(GLuint unit) const;

private:
    void allocate(std::size_t texels);

    const Gl* gl_;
    GlTexture texture_;
    std::vector<std::byte> uploaded_;
    std::size_t capacity_ = 0;  ///< In texels.
};

}  // namespace batchwork
