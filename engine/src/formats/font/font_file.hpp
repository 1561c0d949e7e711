#pragma once

#include "batchwork/font.hpp"
#include "formats/parse/sources.hpp"

namespace batchwork {

bool starts_as_font(std::string_view bytes);

/// `pages`, if given, receives the image files that the font uses.
Font read_font(const Images& images, const std::filesystem::path& file, FontOptions options, Sources& sources,
               std::vector<std::filesystem::path>* pages = nullptr);

/// Every glyph of a bitmap font, or those of ASCII for a TrueType one.
std::vector<Image> sample_glyphs(const Font& font);

}  // namespace batchwork
