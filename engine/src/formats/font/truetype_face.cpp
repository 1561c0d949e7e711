// stb_truetype, compiled static so that a host's own copy does not clash.
#include "formats/font/truetype_face.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>

#include "base/fail.hpp"
#include "base/hash.hpp"
#include "batchwork/limits.hpp"
#include "formats/font/truetype_check.hpp"

#define STBTT_STATIC
#define STB_TRUETYPE_IMPLEMENTATION
#define STBTT_assert(condition) static_cast<void>(0)
// It reads one vertex too far after a contour that is a single control point.
#define STBTT_malloc(size, user) (static_cast<void>(user), std::calloc((size) + 64, 1))
#define STBTT_free(memory, user) (static_cast<void>(user), std::free(memory))
#include <stb_truetype.h>

namespace batchwork {
namespace {

/// stb_truetype opens a CFF table as if it had no end. This takes the same steps first, within the table.
bool cff_stays_inside(std::string_view table) {
    // A step that goes too far stops in the padding.
    stbtt__buf cff = stbtt__new_buf(table.data(), table.size() + truetype_padding);
    bool inside = true;
    const auto next_index = [&] {
        const stbtt__buf index = stbtt__cff_get_index(&cff);
        inside = inside && cff.cursor <= std::ssize(table);
        return index;
    };
    const auto index_at = [&](std::uint64_t offset) {
        cff.cursor = static_cast<int>(std::min<std::uint64_t>(offset, cff.size));
        next_index();
    };
    const auto numbers = [](stbtt__buf dictionary, int key) {
        std::array<stbtt_uint32, 2> values{};
        stbtt__dict_get_ints(&dictionary, key, values.size(), values.data());
        return values;
    };
    enum Key { glyphs = 17, private_dictionary = 18, subroutines = 19, fonts = 0x124, font_of_glyph = 0x125 };
    index_at(static_cast<std::uint8_t>(table.data()[2]));
    const stbtt__buf top = stbtt__cff_index_get(next_index(), 0);
    next_index();
    next_index();
    for (const int key : {glyphs, fonts}) {
        if (numbers(top, key)[0] != 0) {
            index_at(numbers(top, key)[0]);
        }
    }
    const auto [size, offset] = numbers(top, private_dictionary);
    if (std::uint64_t{offset} + size > table.size() || numbers(top, font_of_glyph)[0] > table.size()) {
        return false;
    }
    const stbtt__buf dictionary = stbtt__buf_range(&cff, static_cast<int>(offset), static_cast<int>(size));
    if (numbers(dictionary, subroutines)[0] != 0) {
        index_at(std::uint64_t{offset} + numbers(dictionary, subroutines)[0]);
    }
    return inside && top.size != 0;
}

class TrueTypeFace final : public Face {
public:
    TrueTypeFace(std::string bytes, float size, const std::string& name) : bytes_{std::move(bytes)} {
        const std::size_t length = bytes_.size();
        bytes_.resize(length + truetype_padding);
        const TrueTypeParts parts = check_truetype({bytes_.data(), length}, name);
        const auto* data = reinterpret_cast<const unsigned char*>(bytes_.data());
        if ((parts.cff.data() != nullptr && !cff_stays_inside(parts.cff)) ||
            stbtt_InitFont(&info_, data, static_cast<int>(parts.start)) == 0) {
            fail("{}: the font is damaged, or has no Unicode character map", name);
        }
        info_.cff.size = static_cast<int>(parts.cff.size());
        if (info_.fdselect.size != 0) {
            info_.fdselect.size = static_cast<int>(info_.cff.data + info_.cff.size - info_.fdselect.data);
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
        // stb_truetype reads only the simpler kinds of GPOS kerning, and never tries the older table beside it.
        const int units = stbtt_GetGlyphKernAdvance(&info_, static_cast<int>(first), static_cast<int>(second));
        return scale_ *
               (units != 0 ? units
                           : stbtt__GetGlyphKernInfoAdvance(&info_, static_cast<int>(first), static_cast<int>(second)));
    }

    GlyphBitmap draw(std::uint32_t glyph) const override {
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
        pixels->source.page = page;
        return {pixels, low + glm::ivec2{0, static_cast<int>(baseline)} - glyph_margin};
    }

private:
    std::string bytes_;
    stbtt_fontinfo info_{};
    float scale_ = 0;
};

}  // namespace

bool looks_like_truetype(std::string_view bytes) {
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
