#pragma once

#include <span>
#include <string>
#include <string_view>

namespace batchwork {

/// Lower case, for comparing names as Windows and macOS do. Covers Latin, Greek and Cyrillic.
std::string folded(std::string_view text);

/// `; did you mean "..."?` with the most similar of `known`, or nothing if there are none.
std::string suggestion(std::string_view word, std::span<const std::string_view> known);

std::string joined(std::span<const std::string_view> words);

/// `*` is any run of characters but `/`, `**` any run at all, and `?` any one character.
bool matches_pattern(std::string_view pattern, std::string_view name);

/// Bytes that are not UTF-8, as a file's name may hold, become U+FFFD.
std::string valid_utf8(std::string_view text);

}  // namespace batchwork
