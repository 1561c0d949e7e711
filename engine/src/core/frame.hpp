#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <glm/vec4.hpp>
#include <vector>

#include "batchwork/color.hpp"
#include "batchwork/scene.hpp"

namespace batchwork {

using detail::block_rows;

/// What a quad shows and how. It names an image, never a texture, so a frame holds for every layout.
///
///     31      30       29 ............ 2   1 0
///     blank | hidden | image             | blend
///
/// A quad that is drawn has neither flag, so its look is a small table index.
namespace look {

inline constexpr std::uint32_t blend_count = 4;
inline constexpr std::uint32_t hidden = 1U << 30;  ///< The node is not visible.
inline constexpr std::uint32_t blank = 1U << 31;   ///< The row has no image.
inline constexpr std::uint32_t undrawn = hidden | blank;

constexpr std::uint32_t of(std::uint32_t image, Blend blend) {
    return image * blend_count + static_cast<std::uint32_t>(blend);
}
constexpr std::uint32_t image(std::uint32_t look) {
    return (look & ~undrawn) / blend_count;
}
constexpr Blend blend(std::uint32_t look) {
    return static_cast<Blend>(look % blend_count);
}

}  // namespace look

/// Quad commands, a column for each field. The columns hold whole blocks of `block_rows`, so vector code has no tails.
/// The corners of a quad, in its space, are position + offset + {0, 1} axes.xy + {0, 1} axes.zw.
struct Quads {
    std::vector<glm::vec2> position;
    std::vector<glm::vec2> offset;
    std::vector<glm::vec4> axes;
    std::vector<Color> color;
    std::vector<std::uint32_t> look;
    std::vector<std::uint32_t> space;

    std::size_t size() const { return look.size(); }

    /// Rounds up to whole blocks. New rows are blank.
    void resize(std::size_t rows) {
        rows = (rows + block_rows - 1) / block_rows * block_rows;
        position.resize(rows, {0, 0});
        offset.resize(rows, {0, 0});
        axes.resize(rows, {0, 0, 0, 0});
        color.resize(rows);
        look.resize(rows, look::blank);
        space.resize(rows, 0);
    }
};

/// From a group's coordinates to pixels of the view, laid out as the vertex shader reads it.
struct Space {
    glm::vec4 axes;
    glm::vec2 origin;  ///< NaN in a hidden group, which every test for "in view" then fails.
    glm::vec2 unused;
    glm::vec4 color;

    bool operator==(const Space&) const = default;
};

/// What one view shows of a scene. It borrows the scene's quads, so it lasts until the scene is next edited.
struct Frame {
    const Quads* quads = nullptr;
    std::vector<Space> spaces;
    std::vector<std::uint32_t> rows;  ///< The quads in view, in painting order.
    glm::ivec2 size{};
    std::uint32_t blends = 0;  ///< A bit for each blend that `rows` may hold.
};

}  // namespace batchwork
