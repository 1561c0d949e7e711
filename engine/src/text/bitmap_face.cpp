#include "text/bitmap_face.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <span>
#include <unordered_map>
#include <utility>

namespace batchwork {
namespace {

using Channel = BitmapFont::Channel;

/// Exporters often declare their channels wrongly, so the pixels are examined too.
struct PageChannels {
    bool opaque = true;
    bool grey = true;
    bool grey_as_alpha = true;

    explicit PageChannels(const Bitmap& page) {
        for (const Color pixel : page.pixels) {
            opaque &= pixel.a == 255;
            grey &= pixel.r == pixel.g && pixel.g == pixel.b;
            grey_as_alpha &= pixel.r == pixel.a;
        }
    }
};

std::uint8_t channel_of(Color pixel, int channel) {
    return std::array{pixel.r, pixel.g, pixel.b, pixel.a}[channel];
}

Color white_with(int alpha) {
    return {255, 255, 255, static_cast<std::uint8_t>(alpha)};
}

/// The lower half of the range fades the outline in, and the upper half goes from outline to glyph.
Color outlined_color(std::uint8_t value) {
    const auto grey = static_cast<std::uint8_t>(std::max(0, 2 * value - 255));
    return {grey, grey, grey, static_cast<std::uint8_t>(std::min(255, 2 * value))};
}

class BitmapFace final : public Face {
public:
    BitmapFace(BitmapFont font, std::vector<SourcePage> pages) : font_{std::move(font)}, pages_{std::move(pages)} {
        line_height = font_.line_height;
        baseline = font_.baseline;
        page = pages_.front().id + 1;
        std::unordered_map<const Pixels*, PageChannels> looks;
        for (const SourcePage& source : pages_) {
            looks_.push_back(looks.try_emplace(source.pixels.get(), source.pixels->bitmap).first->second);
        }
        for (std::uint32_t glyph = 0; glyph < font_.characters.size(); ++glyph) {
            glyph_of_code_[font_.characters[glyph].code] = glyph;
        }
        for (const BitmapFont::Kerning& pair : std::exchange(font_.kernings, {})) {
            kernings_[key_of(pair.first, pair.second)] = pair.amount;
        }
        kerns = !kernings_.empty();
    }

    std::optional<std::uint32_t> find(char32_t code) const override {
        const auto found = glyph_of_code_.find(code);
        return found != glyph_of_code_.end() ? std::optional{found->second} : std::nullopt;
    }

    float advance(std::uint32_t glyph) const override { return font_.characters[glyph].advance; }

    float kerning(std::uint32_t first, std::uint32_t second) const override {
        const auto found = kernings_.find(key_of(font_.characters[first].code, font_.characters[second].code));
        return found != kernings_.end() ? found->second : 0;
    }

    GlyphBitmap draw(std::uint32_t glyph) const override {
        const BitmapFont::Character& character = font_.characters[glyph];
        if (area_of(character.rect.size) == 0) {
            return {};
        }
        const SourcePage& source = pages_[character.page];
        const Cut cut{
            .rect = character.rect, .offset = glm::ivec2{glyph_margin}, .size = character.rect.size + 2 * glyph_margin};
        Bitmap bitmap = cut_bitmap(source, cut);
        bool shows = false;
        for (int y = 0; y < cut.rect.size.y; ++y) {
            for (int x = 0; x < cut.rect.size.x; ++x) {
                Color& pixel = bitmap.at(x + glyph_margin, y + glyph_margin);
                pixel = color_of(pixel, character);
                shows = shows || pixel.a != 0;
            }
        }
        return {shows ? pixels_from(source, cut, std::move(bitmap)) : nullptr, character.offset - glyph_margin};
    }

    std::u32string prerendered_codes() const override {
        std::u32string codes;
        for (const auto& [code, glyph] : glyph_of_code_) {
            codes += code;
        }
        std::ranges::sort(codes);
        return codes;
    }

private:
    static std::uint64_t key_of(char32_t first, char32_t second) { return std::uint64_t{first} << 32 | second; }

    /// Converts a pixel of the page to a colour that a tint can multiply.
    Color color_of(Color pixel, const BitmapFont::Character& character) const {
        constexpr int alpha = 3;
        const PageChannels& look = looks_[character.page];
        const auto covered = [&](int channel, Channel content) {
            const std::uint8_t value = channel_of(pixel, channel);
            return content == Channel::both && font_.outlined ? outlined_color(value) : white_with(value);
        };
        if (font_.field != BitmapFont::Field::none) {
            const int median = std::clamp(pixel.b, std::min(pixel.r, pixel.g), std::max(pixel.r, pixel.g));
            const int distance = font_.field == BitmapFont::Field::multiple || look.opaque ? median : pixel.a;
            return white_with(std::lround(std::clamp((distance - 127.5F) * font_.field_range + 127.5F, 0.0F, 255.0F)));
        }
        if (const auto mask = static_cast<unsigned>(character.channels); font_.packed && std::has_single_bit(mask)) {
            const int channel = mask == 8 ? alpha : 2 - std::countr_zero(mask);
            return covered(channel, font_.channels[alpha]);
        }
        if (look.opaque && look.grey) {
            return covered(0, font_.channels[font_.channels[alpha] < Channel::zero ? alpha : 0]);
        }
        const auto colors = std::span{font_.channels}.first<3>();
        const auto varying = std::ranges::find_if(colors, [](Channel content) { return content < Channel::zero; });
        if (look.opaque && varying != colors.end() && std::ranges::max(colors) >= Channel::zero) {
            return covered(static_cast<int>(varying - colors.begin()), *varying);
        }
        const bool colorless = std::ranges::count(colors, Channel::zero) == 3 || (look.grey && look.grey_as_alpha);
        return colorless || (font_.channels[alpha] == Channel::both && font_.outlined)
                   ? covered(alpha, font_.channels[alpha])
                   : pixel;
    }

    BitmapFont font_;
    std::vector<SourcePage> pages_;
    std::vector<PageChannels> looks_;
    std::unordered_map<char32_t, std::uint32_t> glyph_of_code_;
    std::unordered_map<std::uint64_t, float> kernings_;
};

}  // namespace

std::unique_ptr<const Face> make_bitmap_face(BitmapFont font, std::vector<SourcePage> pages) {
    return std::make_unique<BitmapFace>(std::move(font), std::move(pages));
}

}  // namespace batchwork
