#include "batch/emit.hpp"

#include <algorithm>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "batch/emit.cpp"
#include <hwy/foreach_target.h>

#include "frame/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace batchwork::HWY_NAMESPACE {
namespace {

template <class T>
HWY_INLINE void copy_line(const T* from, Bits rows, T* to) {
    if (rows == all_bits) {
        const Floats d;
        for (std::size_t i = 0; i < line_rows * sizeof(T) / sizeof(float); i += hn::Lanes(d)) {
            std::memcpy(reinterpret_cast<float*>(to) + i, reinterpret_cast<const float*>(from) + i,
                        hn::Lanes(d) * sizeof(float));
        }
    } else {
        for (; rows != 0; rows &= rows - 1) {
            *to++ = from[std::countr_zero(rows)];
        }
    }
}

template <class T>
HWY_INLINE void copy_optional(const std::vector<T>& from, std::uint32_t row, Bits rows, T* to) {
    if (from.empty()) {
        std::fill_n(to, std::popcount(rows), T{});
    } else {
        copy_line(&from[row], rows, to);
    }
}

HWY_INLINE void write_corners(const glm::vec2* position, const glm::vec2* offset, Bits rows, glm::vec2* to) {
    if (rows == all_bits) {
        const Floats d;
        for (std::size_t i = 0; i < 2 * line_rows; i += hn::Lanes(d)) {
            hn::StoreU(hn::LoadU(d, &position->x + i) + hn::LoadU(d, &offset->x + i), d, &to->x + i);
        }
    } else {
        for (; rows != 0; rows &= rows - 1) {
            *to++ = position[std::countr_zero(rows)] + offset[std::countr_zero(rows)];
        }
    }
}

HWY_INLINE void write_all(const Quads& quads, std::uint32_t row, Bits rows, std::uint32_t space, const QuadColumns& out,
                          std::uint32_t at) {
    const glm::vec2* position = &quads.position[row];
    const glm::vec2* offset = &quads.offset[row];
    const glm::vec4* axes = &quads.axes[row];
    const Color* color = &quads.color[row];
    const std::uint32_t* shown = &quads.look[row];
    if (rows == all_bits) {
        write_corners(position, offset, rows, out.corner + at);
        copy_line(axes, rows, out.axes + at);
        copy_line(color, rows, out.color + at);
        copy_line(shown, rows, out.look + at);
        std::fill_n(out.space + at, line_rows, space);
    } else {
        for (std::size_t left = rows, to = at; left != 0; left &= left - 1, ++to) {
            const int from = std::countr_zero(left);
            out.corner[to] = position[from] + offset[from];
            out.axes[to] = axes[from];
            std::memcpy(out.color + to, color + from, sizeof(Color));
            out.look[to] = shown[from];
            out.space[to] = space;
        }
    }
    if (out.material != nullptr) {
        copy_optional(quads.material, row, rows, out.material + at);
    }
    if (out.part != nullptr) {
        copy_optional(quads.part, row, rows, out.part + at);
    }
}

std::size_t emit(std::span<const Write> writes, std::uint32_t first_space, const QuadColumns out) {
    std::size_t corners = 0;
    std::size_t wholes = 0;
    for (const Write& write : writes) {
        const Piece& piece = *write.piece;
        const Quads& quads = *piece.quads;
        std::uint32_t at = piece.place;
        for (Bits lines = piece.count == block_rows ? all_bits : piece.rows.lines(); lines != 0; lines &= lines - 1) {
            const std::uint32_t line = std::countr_zero(lines);
            const std::uint32_t row = piece.first_row() + line * line_rows;
            const Bits rows = piece.rows.line(line);
            const auto count = static_cast<std::uint32_t>(hwy::PopCount(rows));
            if ((write.lines.reshaped >> line & 1) != 0) {
                write_all(quads, row, rows, piece.space - first_space, out, at);
                wholes += count;
            } else if ((write.lines.moved >> line & 1) != 0) {
                write_corners(&quads.position[row], &quads.offset[row], rows, out.corner + at);
                corners += count;
            }
            at += count;
        }
    }
    const std::size_t quad_bytes = sizeof *out.corner + sizeof *out.axes + sizeof *out.color + sizeof *out.look +
                                   sizeof *out.space + (out.material != nullptr ? sizeof *out.material : 0) +
                                   (out.part != nullptr ? sizeof *out.part : 0);
    return corners * sizeof *out.corner + wholes * quad_bytes;
}

}  // namespace
}  // namespace batchwork::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace batchwork {

HWY_EXPORT(emit);

std::size_t emit(std::span<const Write> writes, std::uint32_t first_space, const QuadColumns& out) {
    return HWY_DYNAMIC_DISPATCH(emit)(writes, first_space, out);
}

}  // namespace batchwork
#endif
