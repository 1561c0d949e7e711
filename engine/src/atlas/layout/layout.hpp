#pragma once

#include <cstdint>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "atlas/layout/binding.hpp"
#include "base/containers/change_list.hpp"
#include "batchwork/settings.hpp"
#include "batchwork/stats.hpp"
#include "image/image_store.hpp"

namespace batchwork {

/// Maps images to pages. One that is shared never changes, so threads may read it.
struct Layout {
    Strategy strategy;
    AtlasOptions options;
    ImageList images;
    std::vector<Placement> placements;  ///< By image.
    std::vector<Page> pages;
    std::set<std::uint32_t> free_pages;
    bool allows_arrays = true;
    bool needs_one_array = false;  ///< As `Arrays::one`.
    Binding separate;
    Binding arrays;

    /// Unique to each call of `bind`. A `LayoutEditor` keeps it, and lists what it changes instead.
    Version bound_at = 0;
    ChangeList edited_images;
    ChangeList edited_pages;

    const Binding& binding(const Switches& switches) const {
        return switches.array_pages && allows_arrays ? arrays : separate;
    }

    /// Returns the rectangle that the image's trimmed pixels occupy on its page.
    Rect rect_of(std::uint32_t image) const {
        return {placements[image].at, rotated_if(placements[image].rotated, images[image].pixels->trim.size)};
    }

    /// Returns, for each page, one image per cell, ordered from top to bottom.
    std::vector<std::vector<std::uint32_t>> cells_by_page() const;

    /// New images are empty and unplaced.
    void resize_images(std::size_t count);
    /// Makes room for as many images and pages again, so that adding some copies nothing. Returns the room for images.
    std::size_t reserve_room();
    /// Takes the lowest free number, and returns it.
    std::uint32_t add_page(Page page);
    void free_page(std::uint32_t page);
    /// Adds `step` to the `Page::counts` that a placed image falls under.
    void count_on_page(std::uint32_t image, int step);
    /// Computes both bindings from the pages and placements.
    void bind();

    std::size_t bytes_of(const Texture& texture) const;
    /// Returns the total bytes of the textures that hold the `shown` images.
    std::size_t resident_bytes(std::span<const Image> shown, const Switches& switches) const;
    LayoutStats describe(const Switches& switches) const;
};

}  // namespace batchwork
