#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "scenes/show.hpp"

namespace demo {

struct CatalogueEntry {
    std::string_view id;  ///< For `--scene`.
    std::string_view title;
    std::unique_ptr<Show> (*make)();
};

/// The demo opens on the first.
std::span<const CatalogueEntry> catalogue();

/// `id` must be in the catalogue.
std::unique_ptr<Show> open_scene(std::string_view id);

}  // namespace demo
