#pragma once

#include <cstdint>

namespace batchwork {

/// How a character bears on where lines end: the part of Unicode's line breaking that games meet.
enum class Breaking : std::uint8_t {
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

Breaking breaking_of(char32_t code);

/// It takes room and shows nothing.
bool is_blank(char32_t code);
/// It takes no room and shows nothing, as a control or a joiner.
bool is_invisible(char32_t code);

constexpr bool may_break_between(Breaking before, Breaking after) {
    using enum Breaking;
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
