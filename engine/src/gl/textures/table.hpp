#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "gl/context.hpp"

namespace batchwork {

/// Records of whole vec4s that the vertex stage reads from a buffer texture. Use it within a `DrawState`.
class Table {
public:
    explicit Table(const Gl& gl) : gl_{&gl}, buffer_{gl}, texture_{gl} {}

    /// Uploads the records, which are never none, unless they are as before. Returns how many bytes it uploaded.
    std::size_t update(std::span<const std::byte> bytes);
    void bind(GLuint unit);

private:
    const Gl* gl_;
    GlBuffer buffer_;
    GlTexture texture_;
    std::vector<std::byte> uploaded_;
    bool attached_ = false;
};

}  // namespace batchwork
