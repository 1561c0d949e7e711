#pragma once

#include <span>
#include <vector>

#include "frame/frame.hpp"
#include "gl/context.hpp"

namespace batchwork {

/// What a vertex buffer should hold.
struct Upload {
    std::span<const QuadSpan> spans;    ///< Their quads follow one another from the start of the buffer.
    std::uint32_t first_transform = 0;  ///< The buffer counts transforms from this one.
    bool rewrites_all = false;          ///< Write every quad, whatever the buffer holds.
    bool is_static = false;  ///< It seldom changes, so it belongs in the memory that the device reads fastest.
};

/// Neighbouring quads of one block that a vertex buffer lacks.
struct BufferWrite {
    enum class Columns : std::uint8_t { corners, all_but_transforms, all };

    const QuadBlock* block;
    std::uint16_t first;
    std::uint16_t count;
    std::uint32_t destination;  ///< Among the buffer's quads.
    std::uint32_t transform;
    Columns columns;
};

/// A vertex buffer with one instance for each quad, stored as a column for each attribute. It remembers which spans it
/// holds, so that only their changes are written again.
///
/// It stays mapped where ARB_buffer_storage exists, unless it is static: drivers keep a mapped buffer in memory that
/// the device reads more slowly. Otherwise it is written with glBufferSubData. Use it within a `DrawState`.
class QuadBuffer {
public:
    explicit QuadBuffer(const Gl& gl) : gl_{&gl} {}

    /// Replaces `writes` with those that would make the buffer hold the upload. O(spans + changed packets).
    void compare(const Upload& upload, std::vector<BufferWrite>& writes) const;
    /// Carries out the writes that `compare` listed, and returns how many bytes they took. The device must have
    /// finished drawing from the buffer. `staging` is memory to reuse.
    std::size_t write(const Upload& upload, std::span<const BufferWrite> writes, std::vector<std::byte>& staging);

    void bind() const { gl_->BindVertexArray(vertex_array_); }
    /// Makes one draw call. The buffer must be bound.
    void draw(std::uint32_t first, std::uint32_t count, bool reads_uv_rects);

private:
    struct Capacity {
        std::uint32_t quads = 0;
        bool has_details = false;
        bool is_static = false;
    };
    struct HeldSpan {
        SpanIdentity identity;
        std::uint32_t destination;
    };

    static Capacity capacity_for(const Upload& upload);
    bool has(Capacity wanted) const;
    void allocate(Capacity wanted);
    /// Both return the bytes written.
    std::size_t write_mapped(std::span<const BufferWrite> writes) const;
    std::size_t write_staged(std::span<const BufferWrite> writes, std::vector<std::byte>& staging) const;
    GLsizeiptr size_in_bytes() const;
    GLuint attribute_count() const;

    const Gl* gl_;
    GlBuffer buffer_;
    GlVertexArray vertex_array_;
    std::byte* mapped_ = nullptr;
    Capacity capacity_;
    std::uint32_t pointed_at_ = no_index;  ///< The quad that the attributes start from.
    GLuint pointed_count_ = 0;             ///< How many of them do.
    std::vector<HeldSpan> held_;
    Version written_at_ = 0;  ///< 0 unless the buffer is known to hold those.
};

}  // namespace batchwork
