#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "atlas/layout/saved_plan.hpp"
#include "formats/parse/json.hpp"

namespace batchwork {

/// The contents of manifest.json. `Manifest{save_plan(layout)}` is enough to preserve a layout's pages.
struct Manifest {
    /// File names relative to the manifest's folder.
    struct PageFiles {
        std::string image;
        std::string descriptor;
    };
    struct Screen {
        std::string id;
        std::vector<std::uint32_t> pages;  ///< The pages that the screen draws from, in ascending order.
        std::optional<std::size_t> draw_calls{};
    };

    SavedPlan plan;
    std::vector<Screen> screens{};
    std::vector<PageFiles> files{};  ///< Indexed by page. Empty if the pages were not written.
    /// The other files in the folder that belong to the export. It is set only while the export is being replaced.
    std::vector<std::string> replacing{};
};

/// Returns the pages that hold these images, in ascending order.
std::vector<std::uint32_t> pages_of(const Layout& layout, std::span<const Image> images);

std::string write_manifest(const Manifest& manifest);

bool is_manifest(const Json& root);

/// Reads the plan and the files. Throws for a plan that could not have been made, such as one whose cells overlap.
Manifest read_manifest(std::string_view bytes, std::string name);

}  // namespace batchwork
