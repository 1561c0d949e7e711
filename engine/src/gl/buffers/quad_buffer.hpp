#pragma once

#include <vector>

#include "batch/emit.hpp"
#include "gl/context.hpp"

namespace batchwork {

/// What a vertex buffer should hold.
struct Cargo {
    std::span<const Piece> pieces;  ///< By rising place.
    std::uint32_t first_space = 0;
    Stamp stamp = 0;     ///< Of their frame.
    bool whole = false;  ///< Write it all, whatever the buffer has.
};

/// A vertex buffer that remembers which pieces it holds, so that only their changes are written again.
/// It stays mapped where ARB_buffer_storage exists. Use it within a `DrawState`.
class QuadBuffer {
public:
    explicit QuadBuffer(const Gl& gl) : gl_{&gl} {}

    /// Lists what it lacks of the cargo.
    void compare(const Cargo& cargo, std::vector<Write>& lacking) const;
    /// Writes that, and returns the bytes. The device must have finished with the buffer.
    std::size_t load(const Cargo& cargo, std::span<const Write> lacking);

    void bind() const { gl_->BindVertexArray(vertex_array_); }
    /// It must be bound.
    void draw(std::uint32_t first, std::uint32_t count);

private:
    struct Room {
        std::uint32_t quads = 0;
        Features columns = 0;  ///< The optional ones.
    };

    static Room room_for(const Cargo& cargo);
    bool has(Room wanted) const;
    void allocate(Room wanted);
    std::byte* map(GLbitfield access);
    /// Where an attribute's column starts; for one past the last, the size of the buffer.
    std::size_t offset_of(GLuint attribute) const;
    bool has_column(GLuint attribute) const;

    const Gl* gl_;
    GlBuffer buffer_;
    GlVertexArray vertex_array_;
    std::byte* mapped_ = nullptr;
    Room room_;
    std::uint32_t pointed_at_ = no_index;  ///< The quad that its attributes start from.
    std::vector<Piece> held_;
    std::uint32_t first_space_ = 0;
    Stamp written_ = 0;
};

}  // namespace batchwork
