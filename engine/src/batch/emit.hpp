#pragma once

#include <span>

#include "frame/frame.hpp"

namespace batchwork {

/// Where the fields of a quad lie in a vertex buffer. Each quad is one instance. Each field has a column of its
/// own, as in a scene, so that writing a line is little more than copying, and a move writes only corners.
struct QuadColumns {
    glm::vec2* corner;
    glm::vec4* axes;
    Color* color;
    std::uint32_t* look;
    std::uint32_t* space;
    std::uint32_t* material;  ///< These two are null unless a quad needs them.
    Part* part;
};

/// The lines of a piece that a buffer lacks.
struct Write {
    const Piece* piece;
    Changes lines;
};

/// Writes each piece at its place, with its space counted from `first_space`, and returns the bytes written.
/// It never reads `out`, which may be mapped memory.
std::size_t emit(std::span<const Write> writes, std::uint32_t first_space, const QuadColumns& out);

}  // namespace batchwork
