#pragma once

#include <filesystem>
#include <memory>
#include <string_view>
#include <vector>

#include "image/pixels.hpp"

namespace batchwork {

/// A decoded page of a sheet, a tileset or a font.
struct SourcePage {
    std::filesystem::path file;
    std::shared_ptr<const Pixels> pixels;
    std::uint64_t id = 0;  ///< The `SourcePlace::page` of the images that are cut from it.

    SourcePage(std::filesystem::path its_file, std::shared_ptr<const Pixels> its_pixels);

    glm::ivec2 size() const { return pixels->bitmap.size; }
    bool holds(const Rect& rect) const;
};

/// Describes how to cut one image out of a source page.
struct Cut {
    Rect rect;            ///< The rectangle on the page. It may be empty.
    int turns = 0;        ///< The clockwise quarter rotations applied when it was packed, from 0 to 3.
    glm::ivec2 offset{};  ///< The position of those pixels in the unrotated, untrimmed image.
    glm::ivec2 size{};    ///< That image's size. It grows to hold the pixels, so zero means untrimmed.
    /// The image's outline in page coordinates, three vertices per triangle. If there is one, pixels outside it belong
    /// to neighbouring images.
    std::vector<glm::dvec2> triangles{};

    glm::ivec2 unrotated_size() const { return rotated_if(turns % 2 == 1, rect.size); }
    glm::ivec2 image_size() const;
};

/// Returns the unrotated, untrimmed image. `cut.rect` must lie within the page.
Bitmap cut_bitmap(const SourcePage& page, const Cut& cut);

/// Returns pixels that record their source page. `bitmap` comes from `cut_bitmap` and may have been recoloured.
std::shared_ptr<const Pixels> pixels_from(const SourcePage& page, const Cut& cut, Bitmap bitmap);

}  // namespace batchwork
