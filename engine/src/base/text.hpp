#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace batchwork {

/// Returns the text in lower case, for comparing names as Windows and macOS do. Covers Latin, Greek and Cyrillic.
std::string case_folded(std::string_view text);

/// Returns `; did you mean "..."?` with the most similar word in `known`, or an empty string if there is none.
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

/// Matches a glob pattern. `*` matches any run of characters except `/`, `**` any run, and `?` any one character.
bool matches_pattern(std::string_view pattern, std::string_view name);

/// Returns the text with invalid UTF-8, which a file name may contain, replaced by U+FFFD.
std::string valid_utf8(std::string_view text);

/// Converts a text file to UTF-8 without a byte order mark. Accepts UTF-8, and UTF-16 that has a byte order mark.
std::string text_of_file(std::string_view bytes);

/// Removes the first line from `text`, and returns it without its ending: LF, CRLF or CR.
std::string_view take_line(std::string_view& text);

/// Returns the number of the line that contains `offset`, counting from 1.
std::size_t line_at(std::string_view text, std::size_t offset);

std::string_view trimmed(std::string_view text);

/// Parses a decimal number within the range of a float. Only white space may surround it.
std::optional<double> parse_number(std::string_view text);

/// Parses numbers separated by white space, commas or braces. Returns nothing if the text contains anything else.
std::optional<std::vector<double>> parse_numbers(std::string_view text);

/// Returns the text in quotes for an error message, shortened if it is long.
std::string in_quotes(std::string_view text);

}  // namespace batchwork
