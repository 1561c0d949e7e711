#pragma once

#include <array>
#include <memory>
#include <vector>

#include "image/cut.hpp"
#include "text/face.hpp"

namespace batchwork {

/// The contents of a BMFont file, in any of its encodings.
struct BitmapFont {
    /// What a channel of the pages holds.
    enum class Channel : std::uint8_t { glyph, outline, both, zero, one };
    enum class Field : std::uint8_t { none, single, multiple };

    struct Character {
        char32_t code = 0;
        Rect rect;
        glm::ivec2 offset{};
        float advance = 0;
        std::uint32_t page = 0;
        int channels = 0;  ///< 1 blue, 2 green, 4 red, 8 alpha.
    };

    struct Kerning {
        char32_t first = 0;
        char32_t second = 0;
        float amount = 0;
    };

    float line_height = 0;
    float baseline = 0;
    bool outlined = false;
    bool packed = false;                ///< Each glyph lies in one channel.
    std::array<Channel, 4> channels{};  ///< Red, green, blue, alpha.
    Field field = Field::none;          ///< The kind of distance field that the pages hold.
    float field_range = 0;              ///< The distance in pixels that the values 0 to 255 span.
    std::vector<Character> characters;
    std::vector<Kerning> kernings;
};

/// Returns a face that cuts its glyphs from `pages`. Every non-empty character must lie within its page.
std::unique_ptr<const Face> make_bitmap_face(BitmapFont font, std::vector<SourcePage> pages);

}  // namespace batchwork
