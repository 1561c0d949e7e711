#include "typeface.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <stdexcept>

#include "../gallery.hpp"

namespace art {

void write_font(const std::filesystem::path& folder, const Typeface& face) {
    constexpr int spacing = 1;
    const int width = face.size > 10 ? 256 : 128;
    std::vector<std::uint8_t> page;
    std::string lines =
        fmt::format("char id=32 x=0 y=0 width=0 height=0 xoffset=0 yoffset=0 xadvance={} page=0 chnl=15\n", face.space);
    glm::ivec2 pen{spacing};
    int height = 0;
    for (const Letter& letter : face.letters) {
        const glm::ivec2 size = letter.picture.size();
        if (pen.x + size.x + spacing > width) {
            pen = {spacing, height};
        }
        height = std::max(height, pen.y + size.y + spacing);
        page.resize(static_cast<std::size_t>(4) * width * height);
        const std::vector<std::uint8_t> bytes = letter.picture.bytes();
        for (int y = 0; y < size.y; ++y) {
            std::copy_n(&bytes[4 * y * size.x], 4 * size.x, &page[4 * ((pen.y + y) * width + pen.x)]);
        }
        lines += fmt::format(
            "char id={} x={} y={} width={} height={} xoffset={} yoffset={} xadvance={} page=0 chnl=15\n",
            int{letter.code}, pen.x, pen.y, size.x, size.y, letter.offset.x, letter.offset.y, letter.advance);
        pen.x += size.x + spacing;
    }
    lines += fmt::format("kernings count={}\n", face.kerning.size());
    for (const KerningPair& pair : face.kerning) {
        lines += fmt::format("kerning first={} second={} amount={}\n", int{pair.first}, int{pair.second}, pair.amount);
    }
    write_png(folder / (face.name + ".png"), {width, height}, page);
    const std::filesystem::path path = folder / (face.name + ".fnt");
    std::ofstream file{path, std::ios::binary};
    file << fmt::format(
                "info face=\"Batchwork {}\" size={} bold=0 italic=0 charset=\"\" unicode=1 stretchH=100 smooth=1 aa=1 "
                "padding=0,0,0,0 spacing={},{}\n",
                face.name, face.size, spacing, spacing)
         << fmt::format("common lineHeight={} base={} scaleW={} scaleH={} pages=1 packed=0\n", face.line_height,
                        face.baseline, width, height)
         << fmt::format("page id=0 file=\"{}.png\"\nchars count={}\n", face.name, face.letters.size() + 1) << lines;
    if (!file.flush()) {
        throw std::runtime_error("cannot write " + path.string());
    }
}

}  // namespace art
