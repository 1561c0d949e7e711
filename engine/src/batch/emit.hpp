#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "batchwork/limits.hpp"
#include "core/frame.hpp"

namespace batchwork {

/// Where the fields of a quad lie in a vertex buffer. Each quad is one instance. Each field has a column of its
/// own, as in a scene, so that writing a run of quads is little more than copying.
struct QuadColumns {
    static constexpr std::size_t bytes_per_quad = 36;
    static constexpr std::size_t rows = (limits::quads_per_flush + 15) / 16 * 16;  ///< Columns start on cache lines.

    glm::vec2 corner[rows];
    glm::vec4 axes[rows];
    Color color[rows];
    std::uint32_t look[rows];
    std::uint32_t space[rows];
};

static_assert(sizeof(QuadColumns) == QuadColumns::rows * QuadColumns::bytes_per_quad);

/// Writes the quads in `rows`, at most `limits::quads_per_flush`, from the start of `out`. It never reads `out`,
/// which may be mapped memory.
void emit(const Quads& quads, std::span<const std::uint32_t> rows, QuadColumns& out);

}  // namespace batchwork
