#pragma once

#include <string>
#include <vector>

#include "atlas/layout/layout.hpp"

namespace batchwork {

/// A layout that refers to images by name, as a manifest stores it.
struct SavedPlan {
    struct Spot {
        std::string image;
        std::uint32_t page = 0;
        Rect cell;
        bool rotated = false;

        bool operator==(const Spot&) const = default;
    };
    struct Sheet {
        glm::ivec2 size{};  ///< Zero if the page number is unused.
        bool own = false;

        bool operator==(const Sheet&) const = default;
    };

    std::string strategy;
    int page_size = 0;
    int gutter = 0;
    int mipmaps = 0;
    bool allows_arrays = true;
    std::vector<Sheet> pages;
    std::vector<Spot> spots;  ///< Each lies within its page. Any two cells are identical or disjoint.

    bool suits(const Settings& settings) const {
        return strategy == settings.strategy && page_size == settings.atlas.page_size &&
               gutter == settings.atlas.gutter && mipmaps == settings.atlas.mipmaps;
    }
    bool operator==(const SavedPlan&) const = default;
};

/// Returns the plan of a layout. It omits images that have no name or repeat the name of an earlier one.
SavedPlan save_plan(const Layout& layout);

/// Places each image of an empty layout where the plan has it, provided that it still fits and belongs on that page.
/// Call `Layout::bind` afterwards.
void restore_plan(Layout& layout, const SavedPlan& plan);

}  // namespace batchwork
