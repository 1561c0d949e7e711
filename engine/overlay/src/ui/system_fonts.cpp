#include "ui/system_fonts.hpp"

#include <batchwork/error.hpp>
#include <batchwork/files.hpp>
#include <memory>

#ifdef BATCHWORK_FONTCONFIG
#include <fontconfig/fontconfig.h>
#endif

namespace batchwork::hud {
namespace {

bool add_font_file(std::vector<FontFile>& fonts, const char* path, int index) {
    try {
        fonts.push_back({read_file(path_from_utf8(path)), index});
        return true;
    } catch (const Error&) {
        return false;
    }
}

}  // namespace

#ifdef BATCHWORK_FONTCONFIG

std::vector<FontFile> load_system_fonts(const std::set<char32_t>& characters) {
    const std::unique_ptr<FcConfig, void (*)(FcConfig*)> config{FcInitLoadConfigAndFonts(), FcConfigDestroy};
    const std::unique_ptr<FcPattern, void (*)(FcPattern*)> wanted{
        FcNameParse(reinterpret_cast<const FcChar8*>("sans-serif")), FcPatternDestroy};
    FcConfigSubstitute(config.get(), wanted.get(), FcMatchPattern);
    FcDefaultSubstitute(wanted.get());
    FcResult result{};
    const std::unique_ptr<FcFontSet, void (*)(FcFontSet*)> ranked{
        FcFontSort(config.get(), wanted.get(), FcFalse, nullptr, &result), FcFontSetDestroy};

    // Dear ImGui's rasteriser reads plain outlines in TrueType and OpenType files only.
    const auto is_readable = [](FcPattern* font) {
        FcChar8* path = nullptr;
        FcBool color = FcFalse;
        FcPatternGetBool(font, FC_COLOR, 0, &color);
        if (color != FcFalse || FcPatternGetString(font, FC_FILE, 0, &path) != FcResultMatch) {
            return false;
        }
        const std::string_view name{reinterpret_cast<const char*>(path)};
        return name.ends_with(".ttf") || name.ends_with(".ttc") || name.ends_with(".otf");
    };

    std::vector<FontFile> fonts;
    std::set<char32_t> missing = characters;
    for (int i = 0; ranked && i < ranked->nfont && !missing.empty(); ++i) {
        FcPattern* font = ranked->fonts[i];
        FcCharSet* covered = nullptr;
        FcChar8* file = nullptr;
        int index = 0;
        if (!is_readable(font) || FcPatternGetCharSet(font, FC_CHARSET, 0, &covered) != FcResultMatch) {
            continue;
        }
        FcPatternGetString(font, FC_FILE, 0, &file);
        FcPatternGetInteger(font, FC_INDEX, 0, &index);
        std::set<char32_t> left = missing;
        std::erase_if(left, [&](char32_t character) { return FcCharSetHasChar(covered, character) != FcFalse; });
        // The upper half of the index names an instance of a variable font.
        if (left.size() < missing.size() && add_font_file(fonts, reinterpret_cast<const char*>(file), index & 0xffff)) {
            missing = std::move(left);
        }
    }
    return fonts;
}

#else

std::vector<FontFile> load_system_fonts(const std::set<char32_t>& characters) {
    std::vector<FontFile> fonts;
    for (const char* path : {"C:/Windows/Fonts/segoeui.ttf", "/System/Library/Fonts/Helvetica.ttc",
                             "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"}) {
        add_font_file(fonts, path, 0);
    }
    constexpr char32_t past_cyrillic = 0x530;
    if (characters.lower_bound(past_cyrillic) != characters.end()) {
        for (const char* path : {"C:/Windows/Fonts/msyh.ttc", "C:/Windows/Fonts/malgun.ttf",
                                 "/System/Library/Fonts/Supplemental/Arial Unicode.ttf"}) {
            add_font_file(fonts, path, 0);
        }
    }
    return fonts;
}

#endif

}  // namespace batchwork::hud
