#pragma once

#include <cstdint>
#include <vector>

#include "batch/emit.hpp"
#include "gl/context.hpp"

namespace batchwork {

/// The shared vertex buffer, which takes up to `limits::quads_per_flush` quads between flushes. Use it within a
/// `DrawState`.
///
/// With ARB_buffer_storage it is a queue of mapped segments behind fences, which grows while the GPU is behind so
/// that the CPU does not wait. Without, it is one buffer that is orphaned at each flush.
class QuadStream {
public:
    explicit QuadStream(const Gl& gl) : gl_{gl} {}
    QuadStream(const QuadStream&) = delete;
    QuadStream& operator=(const QuadStream&) = delete;
    ~QuadStream();

    /// Each flush is `map`, `unmap`, any number of `draw`s, and `flush`.
    QuadColumns& map();
    void unmap();
    void draw(std::uint32_t first, std::uint32_t count);
    void flush();

private:
    struct Segment {
        GlBuffer buffer;
        GlVertexArray vertex_array;
        QuadColumns* mapped = nullptr;
        GLsync fence = nullptr;
        std::uint32_t first = UINT32_MAX;  ///< The quad that its attributes point at.
    };

    Segment make_segment() const;
    void advance();

    const Gl& gl_;
    std::vector<Segment> segments_;
    std::size_t current_ = 0;
};

}  // namespace batchwork
