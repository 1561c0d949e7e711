#include "gl/buffers/quad_buffer.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

#include "batchwork/error.hpp"

namespace batchwork {
namespace {

/// Where each column starts, in bytes for each quad of the buffer's capacity. Only some buffers have the last two.
namespace column {
constexpr std::size_t corner = 0;
constexpr std::size_t x_axis = corner + sizeof(glm::vec2);
constexpr std::size_t y_axis = x_axis + sizeof(glm::vec2);
constexpr std::size_t style = y_axis + sizeof(glm::vec2);
constexpr std::size_t transform = style + sizeof(QuadStyle);
constexpr std::size_t material = transform + sizeof(std::uint32_t);
constexpr std::size_t uv_rect = material + sizeof(std::uint32_t);
constexpr std::size_t end = uv_rect + sizeof(UvRect);
}  // namespace column
static_assert(column::material == 36, "a plain sprite takes 36 bytes");

struct Attribute {
    std::size_t column;
    GLsizei stride;
    std::size_t offset;  ///< Within an element of its column.
    GLint components;
    GLenum type;
};

/// By location in shaders/sprite.vert.
constexpr std::array<Attribute, 9> attributes{{
    {column::corner, sizeof(glm::vec2), 0, 2, GL_FLOAT},
    {column::x_axis, sizeof(glm::vec2), 0, 2, GL_FLOAT},
    {column::y_axis, sizeof(glm::vec2), 0, 2, GL_FLOAT},
    {column::style, sizeof(QuadStyle), offsetof(QuadStyle, color), 4, GL_UNSIGNED_BYTE},
    {column::style, sizeof(QuadStyle), offsetof(QuadStyle, flags), 1, GL_UNSIGNED_INT},
    {column::transform, sizeof(std::uint32_t), 0, 1, GL_UNSIGNED_INT},
    {column::material, sizeof(std::uint32_t), 0, 1, GL_UNSIGNED_INT},
    {column::uv_rect, sizeof(UvRect), offsetof(UvRect, axes), 4, GL_FLOAT},
    {column::uv_rect, sizeof(UvRect), offsetof(UvRect, corner), 2, GL_FLOAT},
}};
constexpr GLuint attributes_without_details = 6;
constexpr GLuint attributes_without_uv_rects = 7;

bool has_details(const QuadBlock& block) {
    return (block.summary.any_flags & quad_flags::has_detail) != 0;
}

/// Appends the parts of `whole` whose packets have changed since that version.
void append_changed_packets(const BufferWrite& whole, Version since, std::vector<BufferWrite>& writes) {
    const bool all_moved = whole.block->block_versions.moved > since;
    if (all_moved && whole.block->block_versions.changed <= since) {
        writes.emplace_back(whole).columns = BufferWrite::Columns::corners;
        return;
    }
    const std::uint32_t end = whole.first + whole.count;
    bool extends_last = false;
    for (std::uint32_t first = whole.first; first < end;) {
        const QuadBlock::PacketVersions& versions = whole.block->packet_versions[first / quads_per_packet];
        const std::uint32_t count = std::min(end - first, quads_per_packet - first % quads_per_packet);
        const auto columns =
            versions.changed > since ? BufferWrite::Columns::all_but_transforms : BufferWrite::Columns::corners;
        if (!all_moved && std::max(versions.moved, versions.changed) <= since) {
            extends_last = false;
        } else if (std::exchange(extends_last, true) && writes.back().columns == columns) {
            writes.back().count += count;
        } else {
            writes.push_back({whole.block, static_cast<std::uint16_t>(first), static_cast<std::uint16_t>(count),
                              whole.destination + first - whole.first, whole.transform, columns});
        }
        first += count;
    }
}

/// The columns of a mapped buffer, or of a copy of a part of one.
struct BufferColumns {
    glm::vec2* corners;
    glm::vec2* x_axes;
    glm::vec2* y_axes;
    QuadStyle* styles;
    std::uint32_t* transforms;
    std::uint32_t* materials;
    UvRect* uv_rects;

    BufferColumns(std::byte* memory, std::size_t capacity)
        : corners{reinterpret_cast<glm::vec2*>(memory + column::corner * capacity)},
          x_axes{reinterpret_cast<glm::vec2*>(memory + column::x_axis * capacity)},
          y_axes{reinterpret_cast<glm::vec2*>(memory + column::y_axis * capacity)},
          styles{reinterpret_cast<QuadStyle*>(memory + column::style * capacity)},
          transforms{reinterpret_cast<std::uint32_t*>(memory + column::transform * capacity)},
          materials{reinterpret_cast<std::uint32_t*>(memory + column::material * capacity)},
          uv_rects{reinterpret_cast<UvRect*>(memory + column::uv_rect * capacity)} {}

    /// Writes the quads from `destination` on, and returns the bytes written.
    std::size_t store(const BufferWrite& write, std::uint32_t destination) const {
        const QuadBlock& block = *write.block;
        std::size_t bytes_per_quad = 0;
        const auto copy = [&](const auto& from, auto* to) {
            // Sorted quads come one at a time, and calling memcpy would cost more than the copy.
            write.count == 1 ? std::memcpy(to + destination, &from[write.first], sizeof *to)
                             : std::memcpy(to + destination, &from[write.first], write.count * sizeof *to);
            bytes_per_quad += sizeof *to;
        };
        const auto copy_detail = [&](std::uint32_t flag, auto field, auto* to) {
            if ((block.summary.any_flags & flag) != 0) {
                for (std::uint32_t i = 0; i < write.count; ++i) {
                    to[destination + i] = block.details[write.first + i].*field;
                }
                bytes_per_quad += sizeof *to;
            }
        };
        copy(block.corners, corners);
        if (write.columns != BufferWrite::Columns::corners) {
            copy(block.x_axes, x_axes);
            copy(block.y_axes, y_axes);
            copy(block.styles, styles);
            copy_detail(quad_flags::has_material, &QuadDetail::material, materials);
            copy_detail(quad_flags::has_uv_rect, &QuadDetail::uv, uv_rects);
        }
        if (write.columns == BufferWrite::Columns::all) {
            std::fill_n(transforms + destination, write.count, write.transform);
            bytes_per_quad += sizeof *transforms;
        }
        return write.count * bytes_per_quad;
    }
};

}  // namespace

QuadBuffer::Capacity QuadBuffer::capacity_for(const Upload& upload) {
    Capacity capacity{.is_static = upload.is_static};
    for (const QuadSpan& span : upload.spans) {
        capacity.quads += span.count;
        capacity.has_details |= has_details(*span.block);
    }
    return capacity;
}

bool QuadBuffer::has(Capacity wanted) const {
    return wanted.quads <= capacity_.quads && (capacity_.has_details || !wanted.has_details) &&
           wanted.is_static == capacity_.is_static;
}

void QuadBuffer::compare(const Upload& upload, std::vector<BufferWrite>& writes) const {
    writes.clear();
    auto held = upload.rewrites_all || written_at_ == 0 || !has(capacity_for(upload)) ? held_.end() : held_.begin();
    std::uint32_t destination = 0;
    for (const QuadSpan& span : upload.spans) {
        while (held != held_.end() && held->destination < destination) {
            ++held;
        }
        const std::uint32_t transform = span.transform - upload.first_transform;
        const auto whole = [&] {
            return BufferWrite{span.block, span.first, span.count, destination, transform, BufferWrite::Columns::all};
        };
        if (held == held_.end() || held->destination != destination ||
            held->identity != SpanIdentity{span.block->id, span.first, span.count, transform}) {
            writes.emplace_back() = whole();  // Built in place, which matters when sorting leaves a span for each quad.
        } else if (span.block->version > written_at_) {
            append_changed_packets(whole(), written_at_, writes);
        }
        destination += span.count;
    }
}

std::size_t QuadBuffer::write(const Upload& upload, std::span<const BufferWrite> writes,
                              std::vector<std::byte>& staging) {
    written_at_ = 0;
    if (const Capacity wanted = capacity_for(upload); !has(wanted)) {
        allocate(wanted);
    }
    const std::size_t bytes = mapped_ != nullptr ? write_mapped(writes) : write_staged(writes, staging);
    std::uint32_t destination = 0;
    held_.resize(upload.spans.size());
    HeldSpan* held = held_.data();
    for (const QuadSpan& span : upload.spans) {
        *held++ = {{span.block->id, span.first, span.count, span.transform - upload.first_transform}, destination};
        destination += span.count;
    }
    written_at_ = close_version();
    return bytes;
}

std::size_t QuadBuffer::write_mapped(std::span<const BufferWrite> writes) const {
    const BufferColumns columns{mapped_, capacity_.quads};
    std::size_t bytes = 0;
    for (const BufferWrite& write : writes) {
        bytes += columns.store(write, write.destination);
    }
    return bytes;
}

/// Gathers each run of neighbouring writes in main memory, so that it takes one call for each column.
std::size_t QuadBuffer::write_staged(std::span<const BufferWrite> writes, std::vector<std::byte>& staging) const {
    constexpr std::uint32_t most_staged_quads = 32 * quads_per_block;
    gl_->BindBuffer(GL_ARRAY_BUFFER, buffer_);
    std::size_t bytes = 0;
    while (!writes.empty()) {
        const BufferWrite& first = writes.front();
        std::uint32_t quads = 0;
        std::uint32_t flags = 0;
        std::size_t length = 0;
        for (; length < writes.size() && writes[length].destination == first.destination + quads &&
               writes[length].columns == first.columns && quads < most_staged_quads;
             ++length) {
            quads += writes[length].count;
            flags |= writes[length].block->summary.any_flags;
        }
        staging.resize(std::max(staging.size(), quads * column::end));
        const BufferColumns columns{staging.data(), quads};
        for (const BufferWrite& write : writes.first(length)) {
            columns.store(write, write.destination - first.destination);
        }
        const auto send = [&](bool is_written, std::size_t start, std::size_t next_start) {
            if (const std::size_t stride = next_start - start; is_written) {
                gl_->BufferSubData(GL_ARRAY_BUFFER,
                                   static_cast<GLintptr>(start * capacity_.quads + first.destination * stride),
                                   static_cast<GLsizeiptr>(quads * stride), &staging[start * quads]);
                bytes += quads * stride;
            }
        };
        const bool beyond_corners = first.columns != BufferWrite::Columns::corners;
        send(true, column::corner, column::x_axis);
        send(beyond_corners, column::x_axis, column::y_axis);
        send(beyond_corners, column::y_axis, column::style);
        send(beyond_corners, column::style, column::transform);
        send(first.columns == BufferWrite::Columns::all, column::transform, column::material);
        send(beyond_corners && (flags & quad_flags::has_material) != 0, column::material, column::uv_rect);
        send(beyond_corners && (flags & quad_flags::has_uv_rect) != 0, column::uv_rect, column::end);
        writes = writes.subspan(length);
    }
    return bytes;
}

void QuadBuffer::allocate(Capacity wanted) {
    const Gl& gl = *gl_;
    // It grows by at least half, and to a size at which the columns start on cache lines.
    constexpr std::uint32_t step = 256;
    const std::uint32_t quads =
        wanted.quads <= capacity_.quads ? capacity_.quads : std::max(wanted.quads, capacity_.quads * 3 / 2);
    capacity_ = {(quads + step - 1) / step * step, wanted.has_details || capacity_.has_details, wanted.is_static};
    buffer_ = GlBuffer{gl};
    vertex_array_ = GlVertexArray{gl};
    pointed_at_ = no_index;
    mapped_ = nullptr;
    bind();
    for (GLuint location = 0; location < attribute_count(); ++location) {
        gl.EnableVertexAttribArray(location);
        gl.VertexAttribDivisor(location, 1);
    }
    gl.BindBuffer(GL_ARRAY_BUFFER, buffer_);
    bool has_storage = false;
    if (gl.ARB_buffer_storage != 0 && !capacity_.is_static) {
        // A coherent mapping needs no flushes, and the fences keep the device and the CPU apart.
        constexpr GLbitfield access = GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
        gl.BufferStorage(GL_ARRAY_BUFFER, size_in_bytes(), nullptr, access);
        mapped_ = static_cast<std::byte*>(gl.MapBufferRange(GL_ARRAY_BUFFER, 0, size_in_bytes(), access));
        has_storage = mapped_ != nullptr;
    } else {
        gl.BufferData(GL_ARRAY_BUFFER, size_in_bytes(), nullptr,
                      capacity_.is_static ? GL_STATIC_DRAW : GL_DYNAMIC_DRAW);
        GLint64 granted = 0;
        gl.GetBufferParameteri64v(GL_ARRAY_BUFFER, GL_BUFFER_SIZE, &granted);
        has_storage = granted == size_in_bytes();
    }
    if (!has_storage) {
        capacity_ = {};  // The next write asks for storage again.
        throw DeviceError{"the device has no room for a vertex buffer"};
    }
}

GLsizeiptr QuadBuffer::size_in_bytes() const {
    return static_cast<GLsizeiptr>(capacity_.quads * (capacity_.has_details ? column::end : column::material));
}

GLuint QuadBuffer::attribute_count() const {
    return capacity_.has_details ? attributes.size() : attributes_without_details;
}

void QuadBuffer::draw(std::uint32_t first, std::uint32_t count, bool reads_uv_rects) {
    const Gl& gl = *gl_;
    // Every attribute that is enabled must point somewhere, so the first draw sets them all.
    const bool sets_all = reads_uv_rects || pointed_at_ == no_index;
    const GLuint wanted = sets_all ? attribute_count() : std::min(attribute_count(), attributes_without_uv_rects);
    // OpenGL 3.3 has no base instance, so the attributes move instead.
    if (std::exchange(pointed_at_, first) != first || pointed_count_ < wanted) {
        pointed_count_ = wanted;
        gl.BindBuffer(GL_ARRAY_BUFFER, buffer_);
        for (GLuint location = 0; location < wanted; ++location) {
            const Attribute& attribute = attributes[location];
            const auto* start = reinterpret_cast<const void*>(attribute.column * capacity_.quads +
                                                              std::size_t{first} * attribute.stride + attribute.offset);
            if (attribute.type == GL_UNSIGNED_INT) {
                gl.VertexAttribIPointer(location, attribute.components, attribute.type, attribute.stride, start);
            } else {
                gl.VertexAttribPointer(location, attribute.components, attribute.type,
                                       attribute.type == GL_FLOAT ? GL_FALSE : GL_TRUE, attribute.stride, start);
            }
        }
    }
    gl.DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(count));
}

}  // namespace batchwork
