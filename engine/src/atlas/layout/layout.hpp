#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "base/rect.hpp"
#include "batchwork/settings.hpp"
#include "batchwork/stats.hpp"
#include "frame/texture_map.hpp"
#include "image/image_store.hpp"

namespace batchwork {

/// Where an image lies. Images that pack alike have equal placements.
struct Placement {
    std::uint32_t page = no_index;
    Rect cell;            ///< With its share of the gutters.
    glm::ivec2 at{};      ///< The top left of its trimmed pixels.
    bool turned = false;  ///< It lies a quarter turn clockwise.

    bool operator==(const Placement&) const = default;
};

struct Page {
    glm::ivec2 size{};   ///< Zero for a page that was emptied; the others keep their numbers.
    std::string family;  ///< Only images of one family share a page.
    bool own = false;    ///< It is one image, whole.

    bool in_use() const { return size.x != 0; }
};

struct Texture {
    glm::ivec2 size{};
    std::vector<std::uint32_t> pages;  ///< By layer. Empty for a number that is not in use.
    bool nearest = true;               ///< Every image on it asks for that filter.
};

/// Pages as textures. A texture has the number of its first page.
struct Binding {
    std::vector<Texture> textures;
    std::vector<std::uint32_t> texture_of_image;
    std::vector<std::uint32_t> layer_of_page;
    std::size_t textures_in_use = 0;
    bool layered = false;
    /// The sampler alone would be wrong for some image: it lacks a gutter, or shares a texture with the other filter.
    bool guarded = false;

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
    bool keeps_turned =
        true;  ///< Images that lie turned may stay so, even once a drawn image has ended `options.rotate`.
    Binding separate;
    Binding arrays;

    const Binding& binding(const Switches& switches) const {
        return switches.array_pages && allows_arrays ? arrays : separate;
    }

    /// The image's trimmed pixels as they lie on its page.
    Rect rect_of(std::uint32_t image) const {
        return {placements[image].at, turned_if(placements[image].turned, images[image].pixels->trim.size)};
    }

    /// By page, one image for each cell, from the top down.
    std::vector<std::vector<std::uint32_t>> cells_by_page() const;

    /// Takes these images. Once any is drawn on the device, none is turned any more: a copy there cannot turn it.
    void adopt(ImageList list);
    /// Works out the bindings from the pages and placements.
    void bind();

    std::size_t bytes_of(const Texture& texture) const;
    /// Of the textures that hold these images.
    std::size_t resident_bytes(std::span<const Image> shown, const Switches& switches) const;
    LayoutStats describe(const Switches& switches) const;
};

}  // namespace batchwork
