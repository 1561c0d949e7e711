#pragma once

#include <cstdint>
#include <glm/vec4.hpp>
#include <string_view>

#include "base/rect.hpp"
#include "batchwork/bitmap.hpp"

namespace batchwork {

/// The page of a sheet or font that an image came from. Under the strategy `none` it stays there.
struct SourcePlace {
    std::uint64_t page = 0;  ///< Identifies the source page. It is 0 for a standalone image.
    glm::ivec2 page_size{};  ///< Zero if the images only share a page, without fixed positions.
    glm::ivec2 at{};         ///< The top left of the trimmed pixels. Unused for a transparent image.
    bool rotated = false;

    bool operator==(const SourcePlace&) const = default;
};

/// An image's original pixels, which an export restores exactly, and the values derived from them.
struct Pixels {
    enum class Origin : std::uint8_t {
        given,
        target,  ///< This and the next two are drawn on the GPU. Their bitmap is blank, and never trimmed or shared.
        effect,  ///< The picture of a cached group with a material.
        cache,   ///< The picture of any other cached group. Only modes with caches place it in the atlas.
    };

    Origin origin = Origin::given;
    Bitmap bitmap;
    Rect trim;               ///< Every pixel outside it is transparent. It is never empty.
    std::uint64_t hash = 0;  ///< Equal for any two images that `can_share_cell` accepts.
    SourcePlace source;
    /// A large part of the quad in which filtering reads only opaque texels, as left, top, right and bottom from 0 to
    /// 1.
    glm::vec4 opaque{};

    /// Takes ownership of a bitmap. `name` identifies it in error messages.
    Pixels(Bitmap source, std::string_view name);
    /// Creates the placeholder for an image that is drawn on the GPU. `identity` must be unique.
    Pixels(glm::ivec2 size, Origin its_origin, std::uint64_t identity);

    bool is_gpu_drawn() const { return origin != Origin::given; }

    /// Returns which sides are trimmed: left, top, right and bottom.
    glm::bvec4 trimmed_sides() const;

    /// Returns the part of the image that its quad covers, as x, y, width and height. Each trimmed side is extended by
    /// half a texel, over which filtering fades it out.
    glm::vec4 quad() const;

    /// Returns whether both images have the same trimmed pixels.
    bool same_trimmed_pixels(const Pixels& other) const;
    /// Returns whether both images can share one atlas cell, including its gutter.
    bool can_share_cell(const Pixels& other) const;
};

}  // namespace batchwork
