#pragma once

#include <cstdint>
#include <glm/vec4.hpp>
#include <span>
#include <string_view>
#include <vector>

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
        target,  ///< This and the next two are drawn on the GPU, and are never trimmed or shared.
        effect,  ///< The picture of a cached group with a material. Its bitmap has a size, but no pixels.
        cache,   ///< Likewise, of any other cached group. Only modes with caches place it in the atlas.
    };

    /// A rectangle that `Images::update` has changed.
    struct Patch {
        std::uint64_t hash_before;
        Rect rect;
    };

    Origin origin = Origin::given;
    Bitmap bitmap;
    Rect trim;               ///< Every pixel outside it is transparent. It is never empty.
    std::uint64_t hash = 0;  ///< Equal for any two images that `can_share_cell` accepts.
    SourcePlace source;
    /// A large part of the quad in which filtering reads only opaque texels, as left, top, right and bottom from 0 to
    /// 1.
    glm::vec4 opaque{};
    bool emits_light = false;  ///< Some colour may exceed its alpha, so it brightens what is under it as `add` does.
    /// The latest patches, oldest first. Whoever holds the pixels from before one needs only that and those after it.
    std::vector<Patch> patches;

    /// Takes ownership of a bitmap. `name` identifies it in error messages.
    Pixels(Bitmap source, std::string_view name);
    /// Creates the placeholder for an image that is drawn on the GPU. A target starts clear.
    Pixels(glm::ivec2 size, Origin its_origin);

    bool is_gpu_drawn() const { return origin != Origin::given; }
    /// Whether it belongs to a cached group, and not to the user.
    bool is_group_picture() const { return origin == Origin::effect || origin == Origin::cache; }

    /// Copies `part` to `at`, where it must fit, in time that follows its area. The trim only ever widens, and the
    /// opaque part only ever shrinks.
    void patch(glm::ivec2 at, const Bitmap& part);
    /// Becomes equal to `newer`, copying only what was patched if it descends from these pixels.
    void catch_up_with(const Pixels& newer);
    /// The patches that lead here from the pixels that had `earlier_hash`. There are none if those are not known.
    std::span<const Patch> patches_since(std::uint64_t earlier_hash) const;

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
