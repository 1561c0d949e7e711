#include "text/line_breaks.hpp"

#include <string_view>

namespace batchwork {
namespace {

bool is_among(char32_t code, std::u32string_view codes) {
    return codes.find(code) != std::u32string_view::npos;
}

bool is_within(char32_t code, char32_t first, char32_t last) {
    return code >= first && code <= last;
}

}  // namespace

BreakClass break_class_of(char32_t code) {
    if (is_among(code, U"\n\r\u2028\u2029")) {
        return BreakClass::newline;
    }
    if ((is_blank(code) && !is_among(code, U"\u00a0\u2007\u202f")) || code == U'\u200b') {
        return BreakClass::space;
    }
    if (is_among(code, U"-\u2010\u2013\u2014")) {
        return BreakClass::dash;
    }
    if (is_among(code, U"([{“‘«")) {
        return BreakClass::opening;
    }
    if (is_among(code, U")]}”’».,:;!?%…") || is_invisible(code) || is_within(code, 0x300, 0x36f)) {
        return BreakClass::closing;
    }
    if (is_among(code, U"（［｛〈《「『【〔〖〘｢")) {
        return BreakClass::wide_opening;
    }
    if (is_among(code, U"）］｝〉》」』】〕〗〙｣、。，．：；！？％・ー々〜ゝゞヽヾ｡､") ||
        is_among(code, U"ぁぃぅぇぉっゃゅょゎァィゥェォッャュョヮヵヶ")) {
        return BreakClass::wide_closing;
    }
    // Korean is left out: it is written with spaces.
    const bool wide = is_within(code, 0x2e80, 0x312f) || is_within(code, 0x3190, 0x9fff) ||
                      is_within(code, 0xf900, 0xfaff) || is_within(code, 0xff01, 0xff9f) ||
                      is_within(code, 0x1f300, 0x1faff) || is_within(code, 0x20000, 0x3ffff);
    return wide ? BreakClass::ideograph : BreakClass::letter;
}

bool is_blank(char32_t code) {
    return is_among(code, U" \t\u00a0\u202f\u3000") || is_within(code, 0x2000, 0x200a);
}

bool is_invisible(char32_t code) {
    return (code < ' ' && code != '\t') || is_among(code, U"\x7f\u00ad\u2060\ufeff") ||
           is_within(code, 0x200b, 0x200f) || is_within(code, 0x2028, 0x202e) || is_within(code, 0xfe00, 0xfe0f);
}

}  // namespace batchwork
