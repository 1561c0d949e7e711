#pragma once

#include <map>
#include <string>
#include <string_view>

#include "text/bitmap_face.hpp"

namespace batchwork {

struct BmFontFile {
    BitmapFont font;  ///< Each character's page is still the id that the file gives.
    std::map<std::uint32_t, std::string> pages;
    std::size_t declared_characters = 0;  ///< Often a little wrong.
};

bool starts_as_bmfont(std::string_view bytes);

/// Text, XML or binary. `name` stands for the bytes in error messages.
BmFontFile parse_bmfont(std::string_view bytes, const std::string& name);

}  // namespace batchwork
