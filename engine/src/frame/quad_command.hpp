#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

#include <glm/vec2.hpp>
#include <glm/vec4.hpp>

#include "base/rect.hpp"
#include "batchwork/color.hpp"
#include "batchwork/limits.hpp"

namespace batchwork {

/// What a quad shows and how. It names an image and never a texture, so a frame holds for every atlas layout.
/// shaders/sprite.vert reads the same bits.
///
///     29        28        27             26            25      24     23         22 ......... 2   1 0
///     wraps_y | wraps_x | has_material | has_uv_rect | solid | disc | triangle | image + 1      | blend
namespace quad_flags {

inline constexpr std::uint32_t blend_count = 4;
inline constexpr std::uint32_t image_and_blend = (1U << 23) - 1;
inline constexpr std::uint32_t triangle = 1U << 23;  ///< The corner opposite `QuadCommand::corner` is dropped.
inline constexpr std::uint32_t disc = 1U << 24;
inline constexpr std::uint32_t solid = 1U << 25;  ///< The quad has no image, and so needs no texture.
inline constexpr std::uint32_t has_uv_rect = 1U << 26;
inline constexpr std::uint32_t has_material = 1U << 27;
/// The image repeats along this axis, so filtering at its edge reads the opposite one. The quad has a UV rectangle.
inline constexpr std::uint32_t wraps_x = 1U << 28;
inline constexpr std::uint32_t wraps_y = 1U << 29;
inline constexpr std::uint32_t wraps = wraps_x | wraps_y;
inline constexpr std::uint32_t has_detail = has_uv_rect | has_material;

static_assert((limits::images + 1) * blend_count <= image_and_blend);

/// `image` is an index into the images, or `no_index` for a solid quad.
constexpr std::uint32_t of(std::uint32_t image, Blend blend) {
    return ((image + 1) * blend_count + static_cast<std::uint32_t>(blend)) | (image == no_index ? solid : 0);
}
constexpr std::uint32_t image(std::uint32_t flags) {
    return (flags & image_and_blend) / blend_count - 1;
}
constexpr Blend blend(std::uint32_t flags) {
    return static_cast<Blend>(flags % blend_count);
}

constexpr std::uint32_t with_blend(std::uint32_t flags, Blend blend) {
    return flags - flags % blend_count + static_cast<std::uint32_t>(blend);
}

}  // namespace quad_flags

/// The bytes of a `Color` as one word.
using PackedColor = std::uint32_t;
inline constexpr PackedColor packed_white = UINT32_MAX;

inline PackedColor pack(Color color) {
    return std::bit_cast<PackedColor>(color);
}
inline Color unpack(PackedColor color) {
    return std::bit_cast<Color>(color);
}

struct QuadStyle {
    PackedColor color;
    std::uint32_t flags;
};

/// The order to draw one quad. Its corners are corner + {0, 1} x_axis + {0, 1} y_axis, in the coordinates of a
/// `GroupTransform`.
struct QuadCommand {
    glm::vec2 corner;
    glm::vec2 x_axis;
    glm::vec2 y_axis;
    QuadStyle style;
};
static_assert(sizeof(QuadCommand) == 32, "QuadBlock splits a command into four columns of eight bytes");

/// The part of its untrimmed image that a quad shows, from 0 to 1: corner + {0, 1} axes.xy + {0, 1} axes.zw.
struct UvRect {
    glm::vec4 axes{1, 0, 0, 1};
    glm::vec2 corner{};

    bool operator==(const UvRect&) const = default;
};

/// What a plain sprite lacks. Each field counts only if the quad has the flag for it.
struct QuadDetail {
    UvRect uv{};
    std::uint32_t material = 0;  ///< An index into the pass's `MaterialTable`.

    bool operator==(const QuadDetail&) const = default;
};
static_assert(sizeof(UvRect) == 24, "it is a pair of vertex attributes");
static_assert(sizeof(QuadDetail) == 28, "details are compared as bytes, so there must be no padding");

/// A command together with its detail, for code that handles one quad at a time.
struct Quad : QuadCommand {
    QuadDetail detail{};

    std::uint32_t image() const { return quad_flags::image(style.flags); }
    bool has(std::uint32_t flag) const { return (style.flags & flag) != 0; }
    std::uint32_t material() const { return has(quad_flags::has_material) ? detail.material : 0; }

    void set_uv_rect(const UvRect& uv) {
        style.flags |= quad_flags::has_uv_rect;
        detail.uv = uv;
    }
    /// 0 stands for no material.
    void set_material(std::uint32_t index) {
        style.flags |= index != 0 ? quad_flags::has_material : 0;
        detail.material = index;
    }
};

}  // namespace batchwork
