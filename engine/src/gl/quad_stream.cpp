#include "gl/quad_stream.hpp"

#include <cstddef>

#include "batchwork/error.hpp"

namespace batchwork {
namespace {

/// 25 MB: three frames of 200,000 sprites in flight.
constexpr std::size_t most_segments = 64;
constexpr GLuint attribute_count = 5;

QuadColumns* map_columns(const Gl& gl, GLbitfield access) {
    void* memory = gl.MapBufferRange(GL_ARRAY_BUFFER, 0, sizeof(QuadColumns), access);
    if (memory == nullptr) {
        throw DeviceError{"the device could not map a vertex buffer; it may be out of memory"};
    }
    return static_cast<QuadColumns*>(memory);
}

}  // namespace

QuadStream::~QuadStream() {
    for (const Segment& segment : segments_) {
        gl_.DeleteSync(segment.fence);
    }
}

QuadStream::Segment QuadStream::make_segment() const {
    Segment segment{GlBuffer{gl_}, GlVertexArray{gl_}};
    gl_.BindVertexArray(segment.vertex_array);
    gl_.BindBuffer(GL_ARRAY_BUFFER, segment.buffer);
    for (GLuint attribute = 0; attribute < attribute_count; ++attribute) {
        gl_.EnableVertexAttribArray(attribute);
        gl_.VertexAttribDivisor(attribute, 1);
    }
    if (gl_.ARB_buffer_storage != 0) {
        constexpr GLbitfield access = GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
        gl_.BufferStorage(GL_ARRAY_BUFFER, sizeof(QuadColumns), nullptr, access);
        segment.mapped = map_columns(gl_, access);
    } else {
        gl_.BufferData(GL_ARRAY_BUFFER, sizeof(QuadColumns), nullptr, GL_STREAM_DRAW);
    }
    return segment;
}

void QuadStream::advance() {
    if (segments_.empty()) {
        segments_.reserve(most_segments);
        segments_.push_back(make_segment());
    }
    current_ = (current_ + 1) % segments_.size();
    GLsync& fence = segments_[current_].fence;
    if (fence == nullptr) {
        return;
    }
    const bool may_grow = segments_.size() < most_segments;
    if (gl_.ClientWaitSync(fence, 0, may_grow ? 0 : GL_TIMEOUT_IGNORED) == GL_TIMEOUT_EXPIRED && may_grow) {
        segments_.insert(segments_.begin() + current_, make_segment());
    } else {
        gl_.DeleteSync(std::exchange(fence, nullptr));
    }
}

QuadColumns& QuadStream::map() {
    advance();
    const Segment& segment = segments_[current_];
    gl_.BindVertexArray(segment.vertex_array);
    gl_.BindBuffer(GL_ARRAY_BUFFER, segment.buffer);
    return segment.mapped != nullptr ? *segment.mapped
                                     : *map_columns(gl_, GL_MAP_WRITE_BIT | GL_MAP_INVALIDATE_BUFFER_BIT);
}

void QuadStream::unmap() {
    if (segments_[current_].mapped == nullptr) {
        gl_.UnmapBuffer(GL_ARRAY_BUFFER);
    }
}

void QuadStream::draw(std::uint32_t first, std::uint32_t count) {
    // OpenGL 3.3 has no base instance, so the attributes move instead.
    if (std::exchange(segments_[current_].first, first) != first) {
        const auto at = [&](std::size_t column, std::size_t size) {
            return reinterpret_cast<const void*>(column + first * size);
        };
        gl_.VertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, at(offsetof(QuadColumns, corner), sizeof(glm::vec2)));
        gl_.VertexAttribPointer(1, 4, GL_FLOAT, GL_FALSE, 0, at(offsetof(QuadColumns, axes), sizeof(glm::vec4)));
        gl_.VertexAttribPointer(2, 4, GL_UNSIGNED_BYTE, GL_TRUE, 0, at(offsetof(QuadColumns, color), sizeof(Color)));
        gl_.VertexAttribIPointer(3, 1, GL_UNSIGNED_INT, 0, at(offsetof(QuadColumns, look), sizeof(std::uint32_t)));
        gl_.VertexAttribIPointer(4, 1, GL_UNSIGNED_INT, 0, at(offsetof(QuadColumns, space), sizeof(std::uint32_t)));
    }
    gl_.DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(count));
}

void QuadStream::flush() {
    if (Segment& segment = segments_[current_]; segment.mapped != nullptr) {
        segment.fence = gl_.FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    }
    gl_.Flush();  // The device starts on these quads while the next are written.
}

}  // namespace batchwork
