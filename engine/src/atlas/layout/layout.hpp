#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "base/rect.hpp"
#include "batch/draw_plan.hpp"
#include "batchwork/settings.hpp"
#include "batchwork/stats.hpp"
#include "image/image_store.hpp"

namespace batchwork {

/// The position of an image in the atlas. Images that share a cell have equal placements.
struct Placement {
    std::uint32_t page = no_index;
    Rect cell;             ///< The image's rectangle, including its share of the gutters.
    glm::ivec2 at{};       ///< The top left of its trimmed pixels.
    bool rotated = false;  ///< If true, the image is rotated 90 degrees clockwise.

    bool operator==(const Placement&) const = default;
};

struct Page {
    glm::ivec2 size{};       ///< Zero for a page that was emptied; the others keep their numbers.
    std::string page_group;  ///< Only images of one family share a page.
    bool own = false;        ///< If true, the page consists of one whole image.

    bool in_use() const { return size.x != 0; }
};

struct Texture {
    glm::ivec2 size{};
    std::vector<std::uint32_t> pages;  ///< The page in each layer. Empty if the texture is unused.
    bool nearest = true;               ///< True if every image on it uses the nearest filter.
};

/// The assignment of pages to textures. Each texture has the number of its first page.
struct Binding {
    std::vector<Texture> textures;
    std::vector<std::uint32_t> texture_of_image;
    std::vector<std::uint32_t> layer_of_page;
    std::size_t textures_in_use = 0;
    bool layered = false;
    /// True if plain sampling would be wrong for some image, because the image lacks a gutter or shares a texture with
    /// images that use the other filter.
    bool clamps_in_shader = false;

    TextureMap map() const { return {texture_of_image, std::max<std::size_t>(textures_in_use, 1)}; }
};

/// Maps images to pages. Once made it never changes, so threads may share it.
struct Layout {
    Strategy strategy;
    AtlasOptions options;
    ImageList images;
    std::vector<Placement> placements;  ///< By image.
    std::vector<Page> pages;
    bool allows_arrays = true;
    /// If true, rotated images may stay so even after a GPU-drawn image has cleared `options.rotate`.
    bool keeps_rotated = true;
    Binding separate;
    Binding arrays;

    const Binding& binding(const Switches& switches) const {
        return switches.array_pages && allows_arrays ? arrays : separate;
    }

    /// Returns the rectangle that the image's trimmed pixels occupy on its page.
    Rect rect_of(std::uint32_t image) const {
        return {placements[image].at, rotated_if(placements[image].rotated, images[image].pixels->trim.size)};
    }

    /// Returns, for each page, one image per cell, ordered from top to bottom.
    std::vector<std::vector<std::uint32_t>> cells_by_page() const;

    /// Replaces the image list. If any image is drawn on the GPU, rotation is disabled from then on, because a GPU copy
    /// cannot rotate it.
    void adopt(ImageList list);
    /// Computes both bindings from the pages and placements.
    void bind();

    std::size_t bytes_of(const Texture& texture) const;
    /// Returns the total bytes of the textures that hold the `shown` images.
    std::size_t resident_bytes(std::span<const Image> shown, const Switches& switches) const;
    LayoutStats describe(const Switches& switches) const;
};

}  // namespace batchwork
