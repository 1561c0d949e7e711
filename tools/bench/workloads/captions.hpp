#pragma once

#include <string>

#include "systems/atlas.hpp"

namespace bench {

Font body_font(const Images& images);

/// What SDL2 needs to draw text: the glyphs in its atlas, and each caption laid out beforehand.
struct Captions {
    Atlas atlas;
    std::vector<std::vector<Patch>> patches;  ///< For each text, from the top left of its box.
};

/// The atlas holds the pictures first, and then the glyphs.
Captions lay_out_captions(std::vector<Bitmap> pictures, std::span<const std::string> texts);

/// The captions "0", "1" and so on, below `end`.
Captions lay_out_numbers(const std::vector<Bitmap>& pictures, int end);

}  // namespace bench
