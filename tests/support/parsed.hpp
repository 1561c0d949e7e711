#pragma once

#include <string>
#include <vector>

#include "formats/parse/json.hpp"

namespace test {

/// JSON that a program wrote.
struct Parsed {
    std::vector<std::string> warnings;
    batchwork::JsonFile file;
    batchwork::Json root = file.root();

    explicit Parsed(std::string_view text) : file{text, "output", warnings} {}

    std::int64_t operator[](std::string_view key) const { return root.at(key).integer(0, INT64_MAX); }
};

}  // namespace test
