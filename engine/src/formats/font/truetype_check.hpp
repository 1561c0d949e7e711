#pragma once

#include <cstddef>
#include <string_view>

namespace batchwork {

/// The zeros that must follow a font's bytes. No chain of 16-bit offsets that stb_truetype follows reaches further.
inline constexpr std::size_t truetype_padding = std::size_t{1} << 20;

struct TrueTypeParts {
    std::size_t start = 0;  ///< The offset of the font, or of the first font in a collection.
    std::string_view cff;   ///< The table of a font with PostScript outlines.
};

/// Validates a font for stb_truetype, which trusts its input. Throws for anything that would make it read past the
/// padding or loop forever.
TrueTypeParts check_truetype(std::string_view bytes, std::string_view name);

}  // namespace batchwork
