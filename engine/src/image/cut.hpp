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
    std::uint64_t id = 0;  ///< For `Home::page`.

    SourcePage(std::filesystem::path its_file, std::shared_ptr<const Pixels> its_pixels);

    glm::ivec2 size() const { return pixels->bitmap.size; }
    bool holds(const Rect& rect) const;
};

/// How an image lies on a page.
struct Cut {
    Rect rect;            ///< As on the page. May be empty.
    int turns = 0;        ///< The quarter turns clockwise that it was given, from 0 to 3.
    glm::ivec2 offset{};  ///< Of those pixels in the upright, untrimmed image.
    glm::ivec2 size{};    ///< Of that image. It grows to hold them, so zero stands for untrimmed.
    /// Corners on the page, three to a triangle. If there are any, pixels outside them belong to neighbours.
    std::vector<glm::dvec2> triangles{};

    glm::ivec2 upright_size() const { return turned_if(turns % 2 == 1, rect.size); }
    glm::ivec2 image_size() const;
};

/// The upright, untrimmed image. The page must hold `cut.rect`.
Bitmap cut_bitmap(const SourcePage& page, const Cut& cut);

/// Pixels that remember their page. `bitmap` is from `cut_bitmap`, and may have been recoloured since.
std::shared_ptr<const Pixels> pixels_from(const SourcePage& page, const Cut& cut, Bitmap bitmap);

}  // namespace batchwork
