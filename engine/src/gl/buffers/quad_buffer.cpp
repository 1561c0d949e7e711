#include "gl/buffers/quad_buffer.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "batchwork/error.hpp"

namespace batchwork {
namespace {

/// A field of `QuadColumns`, or a half of one, at its location in shaders/sprite.vert.
struct Attribute {
    GLint components;
    GLenum type;
    GLsizei stride;
    Features only_with = 0;
    std::size_t within_previous = 0;  ///< If not 0, it has no column of its own but lies this far into the one before.
};

constexpr std::array<Attribute, 8> attributes{{
    {2, GL_FLOAT, sizeof(glm::vec2)},
    {4, GL_FLOAT, sizeof(glm::vec4)},
    {4, GL_UNSIGNED_BYTE, sizeof(Color)},
    {1, GL_UNSIGNED_INT, sizeof(std::uint32_t)},
    {1, GL_UNSIGNED_INT, sizeof(std::uint32_t)},
    {1, GL_UNSIGNED_INT, sizeof(std::uint32_t), feature::materials},
    {4, GL_FLOAT, sizeof(Part), feature::parts},
    {2, GL_FLOAT, sizeof(Part), feature::parts, offsetof(Part, corner)},
}};

}  // namespace

QuadBuffer::Room QuadBuffer::room_for(const Cargo& cargo) {
    Room room{cargo.pieces.back().place + cargo.pieces.back().count};
    for (const Piece& piece : cargo.pieces) {
        room.columns |= piece.features & (feature::materials | feature::parts);
    }
    return room;
}

bool QuadBuffer::has(Room wanted) const {
    return wanted.quads <= room_.quads && (wanted.columns & ~room_.columns) == 0;
}

void QuadBuffer::compare(const Cargo& cargo, std::vector<Write>& lacking) const {
    lacking.clear();
    auto held = cargo.whole || !has(room_for(cargo)) ? held_.end() : held_.begin();
    for (const Piece& piece : cargo.pieces) {
        while (held != held_.end() && held->place < piece.place) {
            ++held;
        }
        const bool there = held != held_.end() && held->holds_the_same(piece, first_space_ - cargo.first_space);
        if (const Changes changes = there ? changes_since(piece, written_) : Changes{all_bits, all_bits};
            changes.any()) {
            lacking.push_back({&piece, changes});
        }
    }
}

std::size_t QuadBuffer::load(const Cargo& cargo, std::span<const Write> lacking) {
    held_.clear();
    if (const Room wanted = room_for(cargo); !has(wanted)) {
        allocate(wanted);
    }
    std::byte* memory = mapped_ != nullptr ? mapped_ : map(GL_MAP_WRITE_BIT | GL_MAP_UNSYNCHRONIZED_BIT);
    const auto column = [&]<class T>(T*& field, GLuint attribute) {
        field = has_column(attribute) ? reinterpret_cast<T*>(memory + offset_of(attribute)) : nullptr;
    };
    QuadColumns columns{};
    column(columns.corner, 0);
    column(columns.axes, 1);
    column(columns.color, 2);
    column(columns.look, 3);
    column(columns.space, 4);
    column(columns.material, 5);
    column(columns.part, 6);
    const std::size_t bytes = emit(lacking, cargo.first_space, columns);
    // Unmapping says whether the memory was lost, as it may be when the screen's mode changes.
    if (mapped_ != nullptr || gl_->UnmapBuffer(GL_ARRAY_BUFFER) != GL_FALSE) {
        held_.assign(cargo.pieces.begin(), cargo.pieces.end());
    }
    first_space_ = cargo.first_space;
    written_ = cargo.stamp;
    return bytes;
}

void QuadBuffer::allocate(Room wanted) {
    const Gl& gl = *gl_;
    // Half as much again if it has grown before, and columns that start on cache lines.
    const std::uint32_t quads = wanted.quads <= room_.quads ? room_.quads : std::max(wanted.quads, room_.quads * 3 / 2);
    room_ = {(quads + block_rows - 1) / block_rows * block_rows, static_cast<Features>(wanted.columns | room_.columns)};
    buffer_ = GlBuffer{gl};
    vertex_array_ = GlVertexArray{gl};
    pointed_at_ = no_index;
    mapped_ = nullptr;
    bind();
    for (GLuint attribute = 0; attribute < attributes.size(); ++attribute) {
        if (has_column(attribute)) {
            gl.EnableVertexAttribArray(attribute);
            gl.VertexAttribDivisor(attribute, 1);
        }
    }
    gl.BindBuffer(GL_ARRAY_BUFFER, buffer_);
    const auto bytes = static_cast<GLsizeiptr>(offset_of(attributes.size()));
    if (gl.ARB_buffer_storage != 0) {
        constexpr GLbitfield access = GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
        gl.BufferStorage(GL_ARRAY_BUFFER, bytes, nullptr, access);
        mapped_ = map(access);
    } else {
        gl.BufferData(GL_ARRAY_BUFFER, bytes, nullptr, GL_DYNAMIC_DRAW);
    }
}

std::byte* QuadBuffer::map(GLbitfield access) {
    gl_->BindBuffer(GL_ARRAY_BUFFER, buffer_);
    void* memory =
        gl_->MapBufferRange(GL_ARRAY_BUFFER, 0, static_cast<GLsizeiptr>(offset_of(attributes.size())), access);
    if (memory == nullptr) {
        room_ = {};  // The next load asks for storage again.
        throw DeviceError{"the device could not map a vertex buffer; it may be out of memory"};
    }
    return static_cast<std::byte*>(memory);
}

bool QuadBuffer::has_column(GLuint attribute) const {
    return (attributes[attribute].only_with & ~room_.columns) == 0;
}

std::size_t QuadBuffer::offset_of(GLuint attribute) const {
    if (attribute < attributes.size() && attributes[attribute].within_previous != 0) {
        return offset_of(attribute - 1) + attributes[attribute].within_previous;
    }
    std::size_t bytes_per_quad = 0;
    for (GLuint before = 0; before < attribute; ++before) {
        bytes_per_quad += has_column(before) && attributes[before].within_previous == 0 ? attributes[before].stride : 0;
    }
    return bytes_per_quad * room_.quads;
}

void QuadBuffer::draw(std::uint32_t first, std::uint32_t count) {
    const Gl& gl = *gl_;
    // OpenGL 3.3 has no base instance, so the attributes move instead.
    if (std::exchange(pointed_at_, first) != first) {
        gl.BindBuffer(GL_ARRAY_BUFFER, buffer_);
        for (GLuint location = 0; location < attributes.size(); ++location) {
            const Attribute& attribute = attributes[location];
            if (!has_column(location)) {
                continue;
            }
            const auto* at = reinterpret_cast<const void*>(offset_of(location) + std::size_t{first} * attribute.stride);
            if (attribute.type == GL_UNSIGNED_INT) {
                gl.VertexAttribIPointer(location, attribute.components, attribute.type, attribute.stride, at);
            } else {
                gl.VertexAttribPointer(location, attribute.components, attribute.type,
                                       attribute.type == GL_FLOAT ? GL_FALSE : GL_TRUE, attribute.stride, at);
            }
        }
    }
    gl.DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(count));
}

}  // namespace batchwork
