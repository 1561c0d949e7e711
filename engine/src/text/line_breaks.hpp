#pragma once

#include <cstdint>

namespace batchwork {

/// A character's line breaking class. These are the subset of Unicode's classes that games need.
enum class BreakClass : std::uint8_t {
    letter,
    newline,
    space,         ///< A line may end after it, and it may hang past the edge.
    dash,          ///< A line may end after it.
    ideograph,     ///< A line may end on either side.
    opening,       ///< Never ends a line.
    closing,       ///< Never starts a line.
    wide_opening,  ///< Never ends a line, but may start one.
    wide_closing,  ///< Never starts a line, but may end one.
};

BreakClass break_class_of(char32_t code);

/// Returns whether the character advances the pen but draws nothing.
bool is_blank(char32_t code);
/// Returns whether the character neither advances the pen nor draws anything, like a control code or a joiner.
bool is_invisible(char32_t code);

constexpr bool may_break_between(BreakClass before, BreakClass after) {
    using enum BreakClass;
    if (before == space) {
        return after != space;
    }
    if (after == space || after == dash || after == closing || after == wide_closing || before == opening ||
        before == wide_opening) {
        return false;
    }
    return before == dash || before == ideograph || before == wide_closing || after == ideograph ||
           after == wide_opening;
}

}  // namespace batchwork
