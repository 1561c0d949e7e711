#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "../paint/canvas.hpp"

namespace art {

struct Letter {
    char code = 0;
    Canvas picture;
    glm::ivec2 offset{};  ///< From the pen, which is at the top of the line.
    int advance = 0;
};

struct KerningPair {
    char first = 0;
    char second = 0;
    int amount = 0;
};

struct Typeface {
    std::string name;
    int size = 0;
    int line_height = 0;
    int baseline = 0;
    int space = 0;  ///< Its advance.
    std::vector<Letter> letters{};
    std::vector<KerningPair> kerning{};
};

/// A round sans serif, 20 pixels to the em.
Typeface body_face();
/// Capitals of 5x7 pixels, for the nearest filter.
Typeface pixel_face();

/// As NAME.fnt, in BMFont's text form, and NAME.png.
void write_font(const std::filesystem::path& folder, const Typeface& face);

}  // namespace art
