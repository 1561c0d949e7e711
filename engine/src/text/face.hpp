#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "image/pixels.hpp"

namespace batchwork {

/// The code under which a face keeps its glyph for missing characters.
inline constexpr char32_t missing_code = 0x110000;

/// The clear pixels around a glyph, into which filtering fades its edge.
inline constexpr int glyph_margin = 1;

struct DrawnGlyph {
    std::shared_ptr<const Pixels> pixels;  ///< Null for one that shows nothing.
    glm::ivec2 offset{};                   ///< From the pen, which is at the top of the line.
};

/// Where a font's glyphs come from. It numbers them as it likes.
class Face {
public:
    virtual ~Face() = default;

    virtual std::optional<std::uint32_t> find(char32_t code) const = 0;
    virtual float advance(std::uint32_t glyph) const = 0;
    virtual float kerning(std::uint32_t first, std::uint32_t second) const = 0;
    virtual DrawnGlyph draw(std::uint32_t glyph) const = 0;
    /// The characters of a face whose glyphs come ready drawn, in order.
    virtual std::u32string ready_codes() const { return {}; }

    float line_height = 0;
    float baseline = 0;
    bool kerns = false;
    std::uint64_t page = 0;  ///< For `Home::page`, in glyphs that are not cut from one.
};

}  // namespace batchwork
