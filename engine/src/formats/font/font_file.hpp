#pragma once

#include "batchwork/font.hpp"
#include "formats/parse/source_files.hpp"

namespace batchwork {

bool looks_like_font(std::string_view bytes);

/// Reads a bitmap or TrueType font. If `pages` is not null, it receives the image files that the font uses.
Font read_font(const Images& images, const std::filesystem::path& file, FontOptions options, SourceFiles& sources,
               std::vector<std::filesystem::path>* pages = nullptr);

/// Returns the images of every glyph of a bitmap font, or of the ASCII glyphs of a TrueType font.
std::vector<Image> sample_glyphs(const Font& font);

}  // namespace batchwork
