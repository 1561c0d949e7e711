#include "support/made_fonts.hpp"

#include <initializer_list>
#include <map>

namespace test {
namespace {

std::string words(std::initializer_list<int> values) {
    std::string bytes;
    for (const int value : values) {
        bytes += {static_cast<char>(value >> 8), static_cast<char>(value)};
    }
    return bytes;
}

std::string bar_outline(int width) {
    return words({1, 0, 0, width, 50, 3, 0, 0x0101, 0x0101, 0, 0, width, 0, 0, 50, 0, -50});
}

}  // namespace

std::string square_truetype(int part_of_b) {
    const std::map<std::string, std::string> tables{
        {"cmap", words({0, 1, 3, 1, 0, 12, 6, 14, 0, 'A', 2, 1, 2})},
        {"glyf", bar_outline(10) + bar_outline(50) + words({-1, 0, 20, 50, 70, 3, part_of_b, 0, 20})},
        {"head", std::string(18, '\0') + words({100}) + std::string(34, '\0')},
        {"hhea", words({1, 0, 80, -20, 0}) + std::string(24, '\0') + words({3})},
        {"hmtx", words({20, 0, 60, 0, 60, 0})},
        {"kern", words({0, 1, 0, 20, 1, 1, 0, 0, 0, 1, 2, -10})},
        {"loca", words({0, 17, 34, 43})},
        {"maxp", words({1, 0, 3})}};
    const int count = static_cast<int>(tables.size());
    std::string directory = words({1, 0, count, 0, 0, 0});
    std::string body;
    for (const auto& [tag, bytes] : tables) {
        directory +=
            tag + words({0, 0, 0, 12 + 16 * count + static_cast<int>(body.size()), 0, static_cast<int>(bytes.size())});
        body += bytes;
    }
    return directory + body;
}

}  // namespace test
