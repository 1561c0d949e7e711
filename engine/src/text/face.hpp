#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "image/pixels.hpp"

namespace batchwork {

/// The code under which a face keeps its glyph for missing characters.
inline constexpr char32_t missing_code = 0x110000;

/// The width of the transparent border around a glyph, into which filtering fades its edge.
inline constexpr int glyph_margin = 1;

struct GlyphBitmap {
    std::shared_ptr<const Pixels> pixels;  ///< Null if the glyph is blank.
    glm::ivec2 offset{};                   ///< The offset from the pen, which is at the top of the line.
};

/// The source of a font's glyphs and metrics. Each face chooses its own glyph numbers.
class Face {
public:
    virtual ~Face() = default;

    virtual std::optional<std::uint32_t> find(char32_t code) const = 0;
    virtual float advance(std::uint32_t glyph) const = 0;
    virtual float kerning(std::uint32_t first, std::uint32_t second) const = 0;
    virtual GlyphBitmap draw(std::uint32_t glyph) const = 0;
    /// Returns the characters of a bitmap face in order, or nothing for a face that rasterises on demand.
    virtual std::u32string prerendered_codes() const { return {}; }

    float line_height = 0;
    float baseline = 0;
    bool kerns = false;
    std::uint64_t page = 0;  ///< The `SourcePlace::page` of glyphs that are not cut from a source page.
};

}  // namespace batchwork
