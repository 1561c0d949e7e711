#pragma once

#include <batchwork/files.hpp>
#include <string>
#include <vector>

namespace test {

/// A text file as editors save it: plain, with a byte order mark and CRLF, and as UTF-16 of either order.
inline std::vector<std::string> saved_every_way(const std::string& utf8) {
    std::string windows = "\xef\xbb\xbf";
    for (const char c : utf8) {
        windows += c == '\n' ? "\r\n" : std::string{c};
    }
    std::vector<std::string> files{utf8, windows, "", ""};
    for (const char16_t unit : batchwork::path_from_utf8(windows).u16string()) {
        files[2] += {static_cast<char>(unit), static_cast<char>(unit >> 8)};
        files[3] += {static_cast<char>(unit >> 8), static_cast<char>(unit)};
    }
    return files;
}

}  // namespace test
