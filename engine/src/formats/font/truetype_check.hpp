#pragma once

#include <cstddef>
#include <string_view>

namespace batchwork {

/// The zeros that must follow a font's bytes. No chain of 16-bit offsets that stb_truetype follows reaches further.
inline constexpr std::size_t truetype_padding = std::size_t{1} << 20;

struct TrueTypeParts {
    std::size_t start = 0;  ///< Of the first font of a collection.
    std::string_view cff;   ///< The table of a font with PostScript outlines.
};

/// stb_truetype trusts its input. This throws for what would lead it past the padding, or round in a circle.
TrueTypeParts check_truetype(std::string_view bytes, std::string_view name);

}  // namespace batchwork
