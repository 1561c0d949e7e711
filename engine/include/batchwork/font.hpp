#pragma once

#include <cstdint>
#include <filesystem>
#include <glm/vec2.hpp>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "batchwork/api.hpp"
#include "batchwork/images.hpp"

namespace batchwork {

enum class Align : std::uint8_t { left, center, right };

struct TextStyle {
    float width = 0;  ///< Lines wrap at this, and the box is this wide. With 0 it is as wide as the longest line.
    Align align = Align::left;
    float line_spacing = 1;  ///< In line heights.

    bool operator==(const TextStyle&) const = default;
};

struct Glyph {
    Image image;
    glm::vec2 position{};  ///< Of the untrimmed image's top left, from that of the text's box, in whole pixels.

    bool operator==(const Glyph&) const = default;
};

struct FontOptions {
    float size = 16;  ///< Of a TrueType font's em, in pixels. A bitmap font has the size that it was made at.
    Filter filter = Filter::linear;
    Tags tags{};
    std::string name{};  ///< Its glyphs are named as "name#U+0041". By default the file's name.
};

class GlyphCache;

/// A copy is another handle to the same font. Each glyph is an ordinary image, added when first laid out and
/// removed with the last handle. The default one stands for no font, and using it throws `Error`.
class BATCHWORK_API Font {
public:
    Font() = default;

    explicit operator bool() const { return impl_ != nullptr; }
    bool operator==(const Font&) const = default;

    const Images& images() const;
    float line_height() const;
    /// From the top of a line.
    float baseline() const;
    /// Such as which file stood in for a misnamed page.
    const std::vector<std::string>& warnings() const;

    /// Replaces `out` with the glyphs that show, and returns the size of their box. A missing character or bad UTF-8
    /// gives the font's fallback glyph. Allocates only for a glyph's first use, and to grow `out`.
    glm::vec2 lay_out(std::string_view utf8, const TextStyle& style, std::vector<Glyph>& out) const;
    /// What `lay_out` would return. Adds no images.
    glm::vec2 measure(std::string_view utf8, const TextStyle& style = {}) const;

private:
    friend struct Access;
    explicit Font(std::shared_ptr<GlyphCache> glyphs) : impl_{std::move(glyphs)} {}

    std::shared_ptr<GlyphCache> impl_;
};

/// Reads BMFont (text, XML or binary), TrueType and OpenType, telling them apart by content.
BATCHWORK_API Font load_font(const Images& images, const std::filesystem::path& file, const FontOptions& options = {});

}  // namespace batchwork
