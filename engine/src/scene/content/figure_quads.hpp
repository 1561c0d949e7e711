#pragma once

#include "scene/content/quad_writer.hpp"

namespace batchwork {

/// Throws for a figure that cannot be drawn from these images.
void check_figure(const Figure& figure, const Images& images);
void check_text_length(std::string_view utf8);

/// Writes the quads of a figure that was checked, and returns the size that an anchor applies to.
/// `glyphs` is scratch memory.
glm::vec2 write_figure(const Figure& figure, const Images& images, QuadWriter& writer, std::vector<Glyph>& glyphs);

}  // namespace batchwork
