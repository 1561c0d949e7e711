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

/// What manifest.json holds. `Manifest{save_plan(layout)}` is enough to keep a layout's pages.
struct Manifest {
    /// Names in the manifest's own folder.
    struct PageFiles {
        std::string image;
        std::string descriptor;
    };
    struct Screen {
        std::string id;
        std::vector<std::uint32_t> pages;  ///< Those that it draws from, in rising order.
        std::optional<std::size_t> draw_calls{};
    };

    SavedPlan plan;
    std::vector<Screen> screens{};
    std::vector<PageFiles> files{};  ///< By page; none where the pages were not written out.
    /// Only while an export is being replaced: the other files in the folder that are its own.
    std::vector<std::string> replacing{};
};

/// The pages that hold these images, in rising order.
std::vector<std::uint32_t> pages_of(const Layout& layout, std::span<const Image> images);

std::string write_manifest(const Manifest& manifest);

bool is_manifest(const Json& root);

/// Reads the plan and the files. Throws for a plan that could not have been made, such as one whose cells overlap.
Manifest read_manifest(std::string_view bytes, std::string name);

}  // namespace batchwork
