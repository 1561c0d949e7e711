#pragma once

#include <string>
#include <vector>

#include "atlas/layout/layout.hpp"

namespace batchwork {

/// A layout by the names of its images, as a manifest stores it.
struct SavedPlan {
    struct Spot {
        std::string image;
        std::uint32_t page = 0;
        Rect cell;
        bool turned = false;

        bool operator==(const Spot&) const = default;
    };
    struct Sheet {
        glm::ivec2 size{};  ///< Zero for a number that is not in use.
        bool own = false;

        bool operator==(const Sheet&) const = default;
    };

    std::string strategy;
    int page_size = 0;
    int gutter = 0;
    int mipmaps = 0;
    bool allows_arrays = true;
    std::vector<Sheet> pages;
    std::vector<Spot> spots;  ///< Each lies on its page. Two cells are the same or do not overlap.

    bool suits(const Settings& settings) const {
        return strategy == settings.strategy && page_size == settings.atlas.page_size &&
               gutter == settings.atlas.gutter && mipmaps == settings.atlas.mipmaps;
    }
    bool operator==(const SavedPlan&) const = default;
};

/// Leaves out images that have no name, or the name of an earlier one.
SavedPlan save_plan(const Layout& layout);

/// Puts each image of an empty layout back where the plan has it, if it still fits and belongs there.
/// Afterwards the layout needs `bind`.
void restore_plan(Layout& layout, const SavedPlan& plan);

}  // namespace batchwork
