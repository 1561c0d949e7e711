#pragma once

#include <map>
#include <string>
#include <string_view>

#include "text/bitmap_face.hpp"

namespace batchwork {

struct BmFontFile {
    BitmapFont font;  ///< Each character's page is still the id that the file gives.
    std::map<std::uint32_t, std::string> pages;
    std::size_t declared_characters = 0;  ///< The count in the file, which is often slightly wrong.
};

bool looks_like_bmfont(std::string_view bytes);

/// Parses a BMFont file in text, XML or binary form. `name` identifies it in error messages.
BmFontFile parse_bmfont(std::string_view bytes, const std::string& name);

}  // namespace batchwork
