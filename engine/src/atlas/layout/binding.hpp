// Which texture, and which layer of it, each page of a layout is.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "atlas/layout/page.hpp"
#include "batch/draw_plan.hpp"

namespace batchwork {

struct Texture {
    glm::ivec2 size{};
    /// The page in each layer, or `no_index` for a layer that is free. It is empty if the texture is unused.
    std::vector<std::uint32_t> pages;
    bool nearest = true;  ///< True if every image on it uses the nearest filter.
};

struct TextureLayer {
    std::uint32_t texture = no_index;
    std::uint32_t layer = 0;

    bool operator==(const TextureLayer&) const = default;
};

enum class Arrays : std::uint8_t {
    none,     ///< Each page is a texture.
    by_size,  ///< Pages share an array texture wherever that wastes little memory and takes little time.
    one,      ///< They share one whatever that costs, as far as it has layers.
};

/// The assignment of pages to textures. A page that consists of one whole image is never part of an array.
class Binding {
public:
    Binding() = default;
    /// Assigns every page that is in use. The caller fills in `texture_of_image`.
    Binding(std::span<const Page> pages, Arrays arrays);

    /// Follows changes to these pages, and moves no other page to another texture. Adding a layer to an array means
    /// copying it, so a large one grows only if `new_area` texels, which the caller uploads anyway, outweigh that.
    /// Returns those of the pages that were assigned anew.
    std::vector<std::uint32_t> update(std::span<const Page> pages, std::span<const std::uint32_t> changed,
                                      std::size_t new_area);

    TextureMap map() const { return {texture_of_image, std::max<std::size_t>(textures_in_use, 1)}; }
    /// The textures whose pages hold several images, or may.
    std::span<const std::uint32_t> shared_textures() const { return shared_; }

    std::vector<Texture> textures;
    std::vector<TextureLayer> of_page;
    std::vector<std::uint32_t> texture_of_image;
    std::size_t textures_in_use = 0;
    bool layered = false;
    /// True if plain sampling would be wrong for some image, because the image lacks a gutter or shares a texture with
    /// images that use the other filter.
    bool clamps_in_shader = false;

private:
    /// In texels.
    struct Allowance {
        std::size_t array;    ///< No array grows beyond this.
        std::size_t padding;  ///< An array up to this size may be padded freely, and a larger one to twice its pages.
    };

    /// Gives the page a free layer of that texture, or a new one.
    void put_in(std::uint32_t number, const Page& added, std::uint32_t page);
    void remove_page(std::uint32_t page);
    std::uint32_t array_with_room(std::span<const Page> pages, glm::ivec2 size, Allowance allowance) const;
    std::uint32_t add_texture(bool is_shared);
    void shrink_array(std::span<const Page> pages, Texture& texture, Allowance allowance);
    void choose_filters(std::span<const Page> pages);

    Arrays arrays_ = Arrays::none;
    std::vector<std::uint32_t> shared_;
    std::vector<std::uint32_t> unused_textures_;
};

}  // namespace batchwork
