// stb_truetype, compiled static so that a host's own copy does not clash.
#include "text/truetype_face.hpp"

#include <algorithm>
#include <cmath>

#include "batchwork/limits.hpp"
#include "core/fail.hpp"
#include "core/hash.hpp"

#define STBTT_STATIC
#define STB_TRUETYPE_IMPLEMENTATION
#define STBTT_assert(condition) static_cast<void>(0)
#include <stb_truetype.h>

namespace batchwork {
namespace {

class TrueTypeFace final : public Face {
public:
    TrueTypeFace(std::string bytes, float size, const std::string& name) : bytes_{std::move(bytes)} {
        const auto* data = reinterpret_cast<const unsigned char*>(bytes_.data());
        if (stbtt_InitFont(&info_, data, stbtt_GetFontOffsetForIndex(data, 0)) == 0) {
            fail("{}: the font is damaged, or has no outlines or no Unicode character map", name);
        }
        scale_ = stbtt_ScaleForMappingEmToPixels(&info_, size);
        int ascent = 0;
        int descent = 0;
        int gap = 0;
        stbtt_GetFontVMetrics(&info_, &ascent, &descent, &gap);
        baseline = std::round((ascent + gap / 2.0F) * scale_);
        line_height = std::max(1.0F, std::round((ascent - descent + gap) * scale_));
        kerns = info_.kern != 0 || info_.gpos != 0;
        page = hash_bytes(name.data(), name.size(), std::lround(size * 64)) | 1;
    }

    std::optional<std::uint32_t> find(char32_t code) const override {
        if (code == missing_code) {
            return stbtt_IsGlyphEmpty(&info_, 0) == 0 ? std::optional{0U} : std::nullopt;
        }
        const int glyph = stbtt_FindGlyphIndex(&info_, static_cast<int>(code));
        return glyph > 0 && glyph < info_.numGlyphs ? std::optional<std::uint32_t>{glyph} : std::nullopt;
    }

    float advance(std::uint32_t glyph) const override {
        int units = 0;
        stbtt_GetGlyphHMetrics(&info_, static_cast<int>(glyph), &units, nullptr);
        return units * scale_;
    }

    float kerning(std::uint32_t first, std::uint32_t second) const override {
        return stbtt_GetGlyphKernAdvance(&info_, static_cast<int>(first), static_cast<int>(second)) * scale_;
    }

    DrawnGlyph draw(std::uint32_t glyph) const override {
        glm::ivec2 low{};
        glm::ivec2 high{};
        stbtt_GetGlyphBitmapBox(&info_, static_cast<int>(glyph), scale_, scale_, &low.x, &low.y, &high.x, &high.y);
        const glm::ivec2 size = high - low;
        if (std::min(size.x, size.y) <= 0 || std::max(size.x, size.y) > 4 * limits::font_size) {
            return {};
        }
        Bitmap bitmap{size + 2 * glyph_margin, transparent};
        std::vector<unsigned char> coverage(bitmap.pixels.size());
        stbtt_MakeGlyphBitmap(&info_, &coverage[glyph_margin * (bitmap.size.x + 1)], size.x, size.y, bitmap.size.x,
                              scale_, scale_, static_cast<int>(glyph));
        std::ranges::transform(coverage, bitmap.pixels.begin(), [](std::uint8_t a) { return Color{.a = a}; });
        const auto pixels = std::make_shared<Pixels>(std::move(bitmap), "glyph");
        pixels->home.page = page;
        return {pixels, low + glm::ivec2{0, static_cast<int>(baseline)} - glyph_margin};
    }

private:
    std::string bytes_;
    stbtt_fontinfo info_{};
    float scale_ = 0;
};

}  // namespace

bool starts_as_truetype(std::string_view bytes) {
    const std::string_view mark = bytes.substr(0, 4);
    return mark == std::string_view{"\0\1\0\0", 4} || mark == "OTTO" || mark == "true" || mark == "ttcf";
}

std::unique_ptr<const Face> make_truetype_face(std::string bytes, float size, const std::string& name) {
    if (!(size >= 1 && size <= limits::font_size)) {
        fail("{}: the size is {}, but must be from 1 to {}", name, size, limits::font_size);
    }
    return std::make_unique<TrueTypeFace>(std::move(bytes), size, name);
}

}  // namespace batchwork
