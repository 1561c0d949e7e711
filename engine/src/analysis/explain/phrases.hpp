// The words that explanations, advice and reports share.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "atlas/layout/layout.hpp"

namespace batchwork::analysis {

/// Such as "1 sprite" and "2 sprites".
std::string counted(std::size_t count, std::string_view noun);

/// Its name, or its number if it has none.
std::string image_name(const ImageList& images, std::uint32_t image);

/// Such as `"a", "b" and 3 more`.
std::string image_names(const ImageList& images, std::span<const std::uint32_t> listed);

/// Such as `page 3 (kind=ui)`.
std::string page_name(const Layout& layout, std::uint32_t page);

}  // namespace batchwork::analysis
