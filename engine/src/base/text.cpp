#include "base/text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <utf8.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>
#include <numeric>
#include <sstream>
#include <utility>
#include <vector>

namespace batchwork {
namespace {

char32_t lower_case(char32_t c) {
    const auto within = [c](char32_t first, char32_t last) { return c >= first && c <= last; };
    if (within('A', 'Z') || (within(0xc0, 0xde) && c != 0xd7) || within(0x391, 0x3ab) || within(0x410, 0x42f)) {
        return c + 0x20;
    }
    if (within(0x400, 0x40f)) {
        return c + 0x50;
    }
    if (within(0x100, 0x12f) || within(0x132, 0x137) || within(0x14a, 0x177)) {
        return c | 1;
    }
    return within(0x139, 0x148) || within(0x179, 0x17e) ? c + (c & 1) : c;
}

std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t i = 1; i < row.size(); ++i) {
            diagonal =
                std::exchange(row[i], std::min({row[i] + 1, row[i - 1] + 1, diagonal + (letter == b[i - 1] ? 0 : 1)}));
        }
    }
    return row.back();
}

}  // namespace

std::string valid_utf8(std::string_view text) {
    std::string padded{text};
    padded += ' ';  // utfcpp throws if the text ends within a sequence.
    std::string valid;
    utf8::replace_invalid(padded.begin(), padded.end(), std::back_inserter(valid));
    if (valid.ends_with(' ')) {
        valid.pop_back();
    }
    return valid;
}

std::string case_folded(std::string_view text) {
    const std::string valid = valid_utf8(text);
    std::string lower;
    for (auto at = valid.begin(); at != valid.end();) {
        utf8::unchecked::append(lower_case(utf8::unchecked::next(at)), std::back_inserter(lower));
    }
    return lower;
}

std::string suggestion(std::string_view word, std::span<const std::string_view> known) {
    constexpr std::size_t longest_compared = 100;
    const std::string wanted = case_folded(word.substr(0, longest_compared));
    const auto nearest = std::ranges::min_element(known, {}, [&](std::string_view other) {
        return edit_distance(wanted, case_folded(other.substr(0, longest_compared)));
    });
    return nearest == known.end() ? "" : fmt::format("; did you mean \"{}\"?", *nearest);
}

std::string joined(std::span<const std::string_view> words) {
    return fmt::format("{}", fmt::join(words, ", "));
}

bool matches_pattern(std::string_view pattern, std::string_view name) {
    const std::size_t literal = std::min(pattern.find_first_of("*?"), pattern.size());
    if (!name.starts_with(pattern.substr(0, literal))) {
        return false;
    }
    // reached[i]: the pattern so far can match the first i bytes of the name.
    std::vector<char> reached(name.size() + 1);
    reached[literal] = 1;
    for (pattern.remove_prefix(literal); !pattern.empty();) {
        const std::size_t length = pattern.starts_with("**/") ? 3 : pattern.starts_with("**") ? 2 : 1;
        const char token = pattern.front();
        pattern.remove_prefix(length);
        bool earlier = false;  // Some earlier place was reached, and this token may stretch from it.
        for (std::size_t i = 0; i <= name.size(); ++i) {
            const bool was_reached = reached[i] != 0;
            const bool after_slash = i > 0 && name[i - 1] == '/';
            const bool mid_character = i < name.size() && (name[i] & 0xc0) == 0x80;
            if (token == '*') {
                earlier = earlier && (length > 1 || !after_slash);
                reached[i] = static_cast<char>(was_reached || (earlier && (length < 3 || after_slash)));
                earlier = earlier || was_reached;
            } else {
                const bool fits = earlier && (token == '?' ? !after_slash && !mid_character : name[i - 1] == token);
                reached[i] = static_cast<char>(fits);
                earlier = was_reached || (token == '?' && earlier && mid_character);
            }
        }
    }
    return reached.back() != 0;
}

std::string text_of_file(std::string_view bytes) {
    const bool big_endian = bytes.starts_with("\xfe\xff");
    if (!big_endian && !bytes.starts_with("\xff\xfe")) {
        return std::string{bytes.substr(bytes.starts_with("\xef\xbb\xbf") ? 3 : 0)};
    }
    std::u16string units;
    for (std::size_t i = 2; i + 1 < bytes.size(); i += 2) {
        const auto byte = [&](bool second) { return static_cast<std::uint8_t>(bytes[i + (second ? 1 : 0)]); };
        units += static_cast<char16_t>(byte(!big_endian) << 8 | byte(big_endian));
    }
    std::string text;
    // Unchecked, it takes the unit after a leading surrogate on trust, so the last must not be one.
    units += u'\n';
    utf8::unchecked::utf16to8(units.begin(), units.end(), std::back_inserter(text));
    return text;
}

std::string_view take_line(std::string_view& text) {
    const std::string_view line{text.begin(),
                                std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; })};
    text.remove_prefix(line.size());
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(text.size(), 1));
    return line;
}

std::size_t line_at(std::string_view text, std::size_t offset) {
    return 1 + std::ranges::count(text.substr(0, offset), '\n');
}

std::string_view trimmed(std::string_view text) {
    const auto blank = [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; };
    while (!text.empty() && blank(text.front())) {
        text.remove_prefix(1);
    }
    while (!text.empty() && blank(text.back())) {
        text.remove_suffix(1);
    }
    return text;
}

std::optional<double> parse_number(std::string_view text) {
    text = trimmed(text);
    text.remove_prefix(text.starts_with('+') ? 1 : 0);
    double number = 0;
#ifdef __cpp_lib_to_chars
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    const bool whole_text = error == std::errc{} && end == text.data() + text.size();
#else  // Apple's from_chars reads only integers.
    std::istringstream stream{std::string{text}};
    stream.imbue(std::locale::classic());
    const bool whole_text = stream >> number && stream.eof();
#endif
    return whole_text && std::abs(number) <= std::numeric_limits<float>::max() ? std::optional{number} : std::nullopt;
}

std::optional<std::vector<double>> parse_numbers(std::string_view text) {
    std::vector<double> numbers;
    const auto separates = [](char c) {
        return c == ',' || c == '{' || c == '}' || static_cast<unsigned char>(c) <= ' ';
    };
    for (auto start = text.begin(); (start = std::find_if_not(start, text.end(), separates)) != text.end();) {
        const auto end = std::find_if(start, text.end(), separates);
        const std::optional<double> number = parse_number({std::exchange(start, end), end});
        if (!number) {
            return std::nullopt;
        }
        numbers.push_back(*number);
    }
    return numbers;
}

std::string in_quotes(std::string_view text) {
    constexpr std::size_t longest = 200;
    return fmt::format("\"{}{}\"", valid_utf8(text.substr(0, longest)), text.size() > longest ? "..." : "");
}

}  // namespace batchwork
