#pragma once

#include <cstdint>
#include <glm/vec4.hpp>
#include <string_view>

#include "base/rect.hpp"
#include "batchwork/bitmap.hpp"

namespace batchwork {

/// The page of a sheet or font that an image came from. Under the strategy `none` it stays there.
struct Home {
    std::uint64_t page = 0;  ///< Tells such pages apart; 0 for a loose image.
    glm::ivec2 page_size{};  ///< Zero where images have no places of their own, and only share pages.
    glm::ivec2 at{};         ///< The top left of the trimmed pixels. Means nothing for a clear image.
    bool turned = false;

    bool operator==(const Home&) const = default;
};

/// An image's pixels as they were given, so that an export restores them, and what follows from them.
struct Pixels {
    enum class Origin : std::uint8_t {
        given,
        target,  ///< These three are drawn on the device. Their bitmap is clear, and is never trimmed or shared.
        effect,  ///< The picture of a cached group with a material.
        cache,   ///< That of any other cached group. Only modes with caches give it a place.
    };

    Origin origin = Origin::given;
    Bitmap bitmap;
    Rect trim;               ///< All outside it is clear. Never empty.
    std::uint64_t hash = 0;  ///< Equal for pixels that `pack_alike`.
    Home home;
    /// A large part of its quad where filtering gives only opaque texels: left, top, right and bottom, from 0 to 1.
    glm::vec4 opaque{};

    /// `name` stands for the bitmap in error messages.
    Pixels(Bitmap source, std::string_view name);
    /// For an image that is drawn on the device. No two have the same `identity`.
    Pixels(glm::ivec2 size, Origin its_origin, std::uint64_t identity);

    bool drawn() const { return origin != Origin::given; }

    /// Left, top, right, bottom.
    glm::bvec4 trimmed_sides() const;

    /// The part of the image that its quad covers, as x, y, width, height. A trimmed side is grown by half a texel,
    /// where filtering fades it out.
    glm::vec4 quad() const;

    /// True when the trimmed pixels are the same.
    bool trims_alike(const Pixels& other) const;
    /// True when one place on a page, gutter and all, serves both.
    bool packs_alike(const Pixels& other) const;
};

}  // namespace batchwork
