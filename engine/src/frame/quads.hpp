#pragma once

#include <glm/vec2.hpp>
#include <glm/vec4.hpp>
#include <vector>

#include "base/rect.hpp"
#include "batchwork/color.hpp"
#include "frame/row_mask.hpp"
#include "frame/stamp.hpp"

namespace batchwork {

/// What a quad shows and how. It names an image, never a texture, so a frame holds for every layout.
///
///     31      30       29       28          27        26     25         21 ......... 2   1 0
///     blank | hidden | veiled | unbounded | content | disc | triangle | image + 1      | blend
///
/// shaders/sprite.vert reads it too.
namespace look {

inline constexpr std::uint32_t blend_count = 4;
inline constexpr std::uint32_t key = (1U << 25) - 1;  ///< The image and the blend: a small table index.
inline constexpr std::uint32_t triangle = 1U << 25;   ///< The last corner is dropped.
inline constexpr std::uint32_t disc = 1U << 26;
inline constexpr std::uint32_t content = 1U << 27;    ///< The row stands for a node's content, and is its bounds.
inline constexpr std::uint32_t unbounded = 1U << 28;  ///< That content culls itself.
inline constexpr std::uint32_t veiled = 1U << 29;     ///< A group above the node is not visible.
inline constexpr std::uint32_t hidden = 1U << 30;     ///< The node is not visible.
inline constexpr std::uint32_t blank = 1U << 31;      ///< The row has nothing to show.
inline constexpr std::uint32_t undrawn = veiled | hidden | blank;

/// With `no_index` for the image, the quad is solid, and needs no texture.
constexpr std::uint32_t of(std::uint32_t image, Blend blend) {
    return (image + 1) * blend_count + static_cast<std::uint32_t>(blend);
}
constexpr std::uint32_t image(std::uint32_t look) {
    return (look & key) / blend_count - 1;
}
constexpr Blend blend(std::uint32_t look) {
    return static_cast<Blend>(look % blend_count);
}

}  // namespace look

/// What quads need of the shader beyond a plain sprite, a bit for each. None of them breaks a batch.
using Features = std::uint8_t;
namespace feature {
inline constexpr Features shapes = 1;  ///< Solid quads, triangles or discs.
inline constexpr Features parts = 2;
inline constexpr Features materials = 4;
inline constexpr Features clips = 8;
inline constexpr Features snapping = 16;
inline constexpr Features tints = 32;  ///< Some colour is not white. It counts for a whole frame, not for a batch.
}  // namespace feature

/// The part of its untrimmed image that a quad shows, from 0 to 1: corner + {0, 1} axes.xy + {0, 1} axes.zw.
/// All zero stands for the whole image.
struct Part {
    glm::vec4 axes{};
    glm::vec2 corner{};

    bool whole() const { return axes == glm::vec4{} && corner == glm::vec2{}; }
};

/// Bounds in a space. They are NaN if any value that went into them was not finite.
struct Extent {
    glm::vec2 low{};
    glm::vec2 high{};
};

/// A summary of the drawn quads among `block_rows` rows. It lets a frame keep, drop or skip them all at once.
struct Block {
    Extent positions;
    Extent centers;     ///< Of the quads, from their positions.
    glm::vec2 reach{};  ///< The most that a quad extends from its centre.
    float area = 0;     ///< The mean of the quads.
    std::uint16_t count = 0;
    std::uint8_t blends = 0;  ///< A bit for each.
    Features features = 0;
    Stamp changed = 0;
    RowMask drawn;
    RowMask contents;
    RowMask unbounded;
};

/// When a line's positions last changed, and when anything else in it did.
struct LineStamps {
    Stamp moved = 0;
    Stamp reshaped = 0;
};

/// Quad commands, a column for each field. The columns hold whole lines, so vector code has no tails.
/// The corners of a quad, in its space, are position + offset + {0, 1} axes.xy + {0, 1} axes.zw.
struct Quads {
    std::vector<glm::vec2> position;
    std::vector<glm::vec2> offset;
    std::vector<glm::vec4> axes;
    std::vector<Color> color;
    std::vector<std::uint32_t> look;
    std::vector<std::uint32_t> material;  ///< Into the frame's `MaterialTable`. Empty if all are 0, which is none.
    std::vector<Part> part;               ///< Empty if all are whole.
    std::vector<LineStamps> lines;
    std::vector<Block> blocks;

    std::uint32_t size() const { return static_cast<std::uint32_t>(look.size()); }
    std::uint32_t material_of(std::uint32_t row) const { return material.empty() ? 0 : material[row]; }
    Part part_of(std::uint32_t row) const { return part.empty() ? Part{} : part[row]; }

    /// Rounds up to whole lines. New rows are blank.
    void resize(std::size_t rows);
    void set_material(std::uint32_t row, std::uint32_t index);
    /// Says that every row has changed.
    void stamp_all(Stamp now);
};

}  // namespace batchwork
