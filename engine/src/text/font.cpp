#include "batchwork/font.hpp"

#include <utf8.h>

#include <algorithm>
#include <cmath>
#include <optional>

#include "base/access.hpp"
#include "base/fail.hpp"
#include "text/glyph_cache.hpp"

namespace batchwork {
namespace {

constexpr int spaces_per_tab = 4;

/// Removes the first character from `text`. A bad or cut sequence counts as one U+FFFD.
char32_t take_code(std::string_view& text) {
    const char* next = text.data();
    const char* const end = next + text.size();
    std::uint32_t code = static_cast<std::uint8_t>(*next);
    if (code < 0x80) {
        ++next;
    } else {
        const auto continues = [](char byte) { return (byte & 0xc0) == 0x80; };
        const char* const last = std::find_if_not(next + 1, next + std::min<std::size_t>(text.size(), 4), continues);
        const bool valid = utf8::find_invalid(next, last) != next;
        code = valid ? utf8::unchecked::next(next) : U'\ufffd';
        next = valid ? next : last;
    }
    text = {next, end};
    return code;
}

/// Rounds without calling the maths library. `value` must be well within the range of the integer.
float whole_pixels(float value) {
    const float raised = value + 0.5F;
    const auto truncated = static_cast<float>(static_cast<std::int64_t>(raised));
    return truncated > raised ? truncated - 1 : truncated;
}

struct LineEnd {
    std::string_view rest;
    float width = 0;
    std::size_t glyphs = 0;  ///< The number of glyphs written up to this point.
    bool last = false;
};

/// Lays out as much of `text` as goes on one line: at least one character. Only measures if `out` is null.
LineEnd lay_out_line(GlyphCache& font, std::string_view text, float limit, float top, std::vector<Glyph>* out) {
    float pen = 0;
    LineEnd inked{};  // After the last character that is not a space.
    std::optional<LineEnd> at_break;
    bool started = false;
    std::uint32_t previous = no_index;
    BreakClass before = BreakClass::opening;
    while (!text.empty()) {
        inked.rest = text;
        const char32_t code = take_code(text);
        GlyphCache::Character& character = font.character(code);
        if (character.break_class == BreakClass::newline) {
            text.remove_prefix(code == '\r' && text.starts_with('\n') ? 1 : 0);
            return {text, limit > 0 ? inked.width : pen, out != nullptr ? out->size() : 0};
        }
        const float left = pen + font.kerning(previous, character.glyph);
        previous = character.glyph;
        pen = left + character.advance;
        if (const float stop = spaces_per_tab * character.advance; code == '\t' && stop >= 1) {
            pen = (std::floor(left / stop) + 1) * stop;
        }
        if (limit > 0 && started && may_break_between(before, character.break_class)) {
            at_break = inked;
        }
        // A dash that starts a word is a minus sign.
        const bool minus = character.break_class == BreakClass::dash && (!started || before == BreakClass::space);
        before = minus ? BreakClass::opening : character.break_class;
        if (character.break_class == BreakClass::space) {
            continue;
        }
        if (limit > 0 && started && pen > limit && character.advance > 0) {
            return at_break.value_or(inked);
        }
        if (out != nullptr) {
            if (!character.drawn) {
                font.draw(character);
            }
            if (character.image) {
                out->push_back({character.image, character.offset + glm::vec2{whole_pixels(left), top}});
            }
            inked.glyphs = out->size();
        }
        inked.width = pen;
        started = true;
    }
    return {text, limit > 0 ? inked.width : pen, out != nullptr ? out->size() : 0, true};
}

glm::vec2 lay_out_text(GlyphCache& font, std::string_view text, const TextStyle& style, std::vector<Glyph>* out) {
    if (!(style.width >= 0) || !std::isfinite(style.width) || !std::isfinite(style.line_spacing)) {
        fail("text has the width {} and the line spacing {}; both must be finite, and the width 0 or more", style.width,
             style.line_spacing);
    }
    const float share = style.align == Align::left ? 0 : style.align == Align::center ? 0.5F : 1;
    const auto shift = [&](std::size_t first, float by) {
        for (std::size_t i = first; out != nullptr && by != 0 && i < out->size(); ++i) {
            (*out)[i].position.x += by;
        }
    };
    float widest = 0;
    float top = 0;
    for (LineEnd line{text};; top += std::round(font.face().line_height * style.line_spacing)) {
        const std::size_t first = line.glyphs;
        line = lay_out_line(font, line.rest, style.width, top, out);
        if (out != nullptr) {
            out->resize(line.glyphs);
        }
        widest = std::max(widest, std::ceil(line.width));
        shift(first, -std::floor(std::ceil(line.width) * share));
        if (line.last) {
            break;
        }
    }
    const float width = style.width > 0 ? style.width : widest;
    shift(0, std::floor(width * share));
    return {width, top + font.face().line_height};
}

}  // namespace

GlyphCache& glyphs_of(const Font& font) {
    if (!font) {
        fail("the font handle is empty; get one from load_font");
    }
    return *Access::impl(font);
}

const Images& Font::images() const {
    return glyphs_of(*this).images();
}

float Font::line_height() const {
    return glyphs_of(*this).face().line_height;
}

float Font::baseline() const {
    return glyphs_of(*this).face().baseline;
}

const std::vector<std::string>& Font::warnings() const {
    return glyphs_of(*this).warnings();
}

glm::vec2 Font::lay_out(std::string_view utf8, const TextStyle& style, std::vector<Glyph>& out) const {
    glyphs_of(*this).forget_removed();
    out.clear();
    return lay_out_text(glyphs_of(*this), utf8, style, &out);
}

glm::vec2 Font::measure(std::string_view utf8, const TextStyle& style) const {
    return lay_out_text(glyphs_of(*this), utf8, style, nullptr);
}

}  // namespace batchwork
