#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace batchwork {

/// Lower case, for comparing names as Windows and macOS do. Covers Latin, Greek and Cyrillic.
std::string folded(std::string_view text);

/// `; did you mean "..."?` with the most similar of `known`, or nothing if there are none.
std::string suggestion(std::string_view word, std::span<const std::string_view> known);

std::vector<std::string_view> keys_of(const auto& map) {
    std::vector<std::string_view> keys;
    keys.reserve(map.size());
    for (const auto& entry : map) {
        keys.push_back(entry.first);
    }
    return keys;
}

std::string joined(std::span<const std::string_view> words);

/// `*` is any run of characters but `/`, `**` any run at all, and `?` any one character.
bool matches_pattern(std::string_view pattern, std::string_view name);

/// Bytes that are not UTF-8, as a file's name may hold, become U+FFFD.
std::string valid_utf8(std::string_view text);

/// A text file as UTF-8 without a byte order mark. Takes UTF-8, and UTF-16 with its mark.
std::string text_of_file(std::string_view bytes);

/// Removes the first line from `text`, and returns it without its ending: LF, CRLF or CR.
std::string_view take_line(std::string_view& text);

/// Counts from 1.
std::size_t line_at(std::string_view text, std::size_t offset);

std::string_view trimmed(std::string_view text);

/// A decimal number within the range of a float, with nothing but white space around it.
std::optional<double> parse_number(std::string_view text);

/// Numbers set apart by white space, commas or braces. Nothing if there is anything else.
std::optional<std::vector<double>> parse_numbers(std::string_view text);

/// In quotes for a message, cut short if it is long.
std::string in_quotes(std::string_view text);

}  // namespace batchwork
