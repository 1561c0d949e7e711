#include "workloads/captions.hpp"

#include <map>

namespace bench {

Font body_font(const Images& images) {
    return load_font(images, path_from_utf8(ASSETS "/fonts/body.fnt"));
}

Captions lay_out_captions(std::vector<Bitmap> pictures, std::span<const std::string> texts) {
    const Images images;
    const Font font = body_font(images);
    std::vector<std::vector<Glyph>> lines;
    std::map<std::uint32_t, std::size_t> picture_of_image;
    for (const std::string& text : texts) {
        font.lay_out(text, {}, lines.emplace_back());
        for (const Glyph& glyph : lines.back()) {
            if (picture_of_image.emplace(glyph.image.index, pictures.size()).second) {
                pictures.push_back(images.bitmap(glyph.image));
            }
        }
    }
    Captions captions{Atlas{pictures}, {}};
    for (const std::vector<Glyph>& line : lines) {
        std::vector<Patch>& patches = captions.patches.emplace_back();
        for (const Glyph& glyph : line) {
            const Region& region = captions.atlas.regions[picture_of_image[glyph.image.index]];
            patches.push_back({region, glyph.position + region.half_size});
        }
    }
    return captions;
}

Captions lay_out_numbers(const std::vector<Bitmap>& pictures, int end) {
    std::vector<std::string> texts(end);
    for (int number = 0; number < end; ++number) {
        texts[number] = std::to_string(number);
    }
    return lay_out_captions(pictures, texts);
}

}  // namespace bench
