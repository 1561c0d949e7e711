#include "formats/parse/base64.hpp"

#include <array>
#include <cstdint>

namespace batchwork {
namespace {

constexpr std::string_view base64_digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
constexpr std::string_view base64_spaces = " \t\r\n";

/// The value of each character, or -1 if it is not a base64 digit.
constexpr std::array<int, 256> base64_values = [] {
    std::array<int, 256> values{};
    values.fill(-1);
    for (std::size_t value = 0; value < base64_digits.size(); ++value) {
        values[static_cast<unsigned char>(base64_digits[value])] = static_cast<int>(value);
    }
    return values;
}();

}  // namespace

std::string encode_base64(std::string_view bytes) {
    const auto byte = [&](std::size_t at) { return at < bytes.size() ? static_cast<std::uint8_t>(bytes[at]) : 0; };
    std::string text((bytes.size() + 2) / 3 * 4, '=');
    for (std::size_t bit = 0; bit < 8 * bytes.size(); bit += 6) {
        text[bit / 6] = base64_digits[(byte(bit / 8) << 8 | byte(bit / 8 + 1)) >> (10 - bit % 8) & 63];
    }
    return text;
}

std::optional<std::string> decode_base64(std::string_view text) {
    std::string bytes;
    bytes.reserve(text.size() / 4 * 3 + 2);
    std::uint32_t bits = 0;
    int count = 0;
    for (const char letter : text.substr(0, text.find_last_not_of("= \t\r\n") + 1)) {
        if (const int value = base64_values[static_cast<unsigned char>(letter)]; value >= 0) {
            bits = bits << 6 | value;
            count += 6;
        } else if (base64_spaces.find(letter) == std::string_view::npos) {
            return std::nullopt;
        }
        if (count >= 8) {
            count -= 8;
            bytes.push_back(static_cast<char>(bits >> count));
        }
    }
    return count < 6 ? std::optional{std::move(bytes)} : std::nullopt;
}

}  // namespace batchwork
