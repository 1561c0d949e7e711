#include "formats/font/font_file.hpp"

#include <set>

#include "base/access.hpp"
#include "base/fail.hpp"
#include "batchwork/files.hpp"
#include "batchwork/limits.hpp"
#include "formats/font/bmfont.hpp"
#include "formats/font/truetype_face.hpp"
#include "formats/sheet/pages.hpp"
#include "text/glyph_cache.hpp"

namespace batchwork {
namespace {

namespace fs = std::filesystem;

bool starts_as_web_font(std::string_view bytes) {
    return bytes.starts_with("wOFF") || bytes.starts_with("wOF2");
}

/// Renumbers the characters' pages from ids to places in `pages`, and checks that they lie there.
void place_characters(BmFontFile& parsed, std::span<const SourcePage> pages, const std::string& name) {
    std::map<std::uint32_t, std::uint32_t> index_of_id;
    for (const auto& [id, written] : parsed.pages) {
        index_of_id.emplace(id, index_of_id.size());
    }
    std::size_t pixels = 0;
    for (BitmapFont::Character& character : parsed.font.characters) {
        if (area_of(character.rect.size) == 0) {
            continue;
        }
        const auto refuse = [&](std::string_view cause) {
            fail("{}: char {} {}", name, character.code == missing_code ? -1 : std::int64_t{character.code}, cause);
        };
        const auto index = index_of_id.find(character.page);
        if (index == index_of_id.end()) {
            refuse(fmt::format("is on page {}, which the font does not list", character.page));
        }
        character.page = index->second;
        if (!pages[character.page].holds(character.rect)) {
            refuse(describe_out_of_bounds(pages[character.page], character.rect));
        }
        pixels += area_of(character.rect.size);
        if (pixels > limits::document_pixels) {
            refuse(fmt::format("brings the glyphs past the limit of {} pixels in all", limits::document_pixels));
        }
    }
}

}  // namespace

bool looks_like_font(std::string_view bytes) {
    return looks_like_truetype(bytes) || starts_as_web_font(bytes) || looks_like_bmfont(bytes);
}

Font read_font(const Images& images, const fs::path& file, FontOptions options, SourceFiles& sources,
               std::vector<fs::path>* pages) {
    const std::string name = utf8_of(file);
    std::string bytes = sources.read(file);
    std::vector<std::string> warnings;
    std::unique_ptr<const Face> face;
    if (looks_like_truetype(bytes)) {
        face = make_truetype_face(std::move(bytes), options.size, name);
    } else if (looks_like_bmfont(bytes)) {
        BmFontFile parsed = parse_bmfont(bytes, name);
        if (parsed.font.characters.size() + 1 < parsed.declared_characters) {
            warnings.push_back(fmt::format("{}: has {} of the {} characters that it counts; the file may be cut off",
                                           name, parsed.font.characters.size(), parsed.declared_characters));
        }
        std::vector<fs::path> files;
        files.reserve(parsed.pages.size());
        for (const auto& [id, written] : parsed.pages) {
            files.push_back(find_page(sources, file, written, parsed.pages.size() == 1, warnings));
        }
        std::vector<SourcePage> loaded = load_pages(sources, files);
        place_characters(parsed, loaded, name);
        face = make_bitmap_face(std::move(parsed.font), std::move(loaded));
        if (pages != nullptr) {
            *pages = std::move(files);
        }
    } else {
        fail("{}: {}", name,
             starts_as_web_font(bytes) ? "is in the WOFF format, which is not read; use the font's .ttf or .otf"
                                       : "is not a BMFont, TrueType or OpenType font, or is cut off");
    }
    if (options.name.empty()) {
        options.name = utf8_of(file.filename());
    }
    return Access::make<Font>(
        std::make_shared<GlyphCache>(images, std::move(face), std::move(options), std::move(warnings)));
}

Font load_font(const Images& images, const fs::path& file, const FontOptions& options) {
    SourceFiles sources;
    return read_font(images, file, options, sources);
}

std::vector<Image> sample_glyphs(const Font& font) {
    GlyphCache& glyphs = glyphs_of(font);
    std::u32string codes = glyphs.face().prerendered_codes();
    if (codes.empty()) {
        for (char32_t code = '!'; code <= '~'; ++code) {
            codes += code;
        }
    }
    std::vector<Image> images;
    std::set<std::uint32_t> seen;
    for (const char32_t code : codes) {
        GlyphCache::Character& character = glyphs.character(code);
        if (!character.drawn) {
            glyphs.draw(character);
        }
        if (character.image && seen.insert(character.image.index).second) {
            images.push_back(character.image);
        }
    }
    return images;
}

}  // namespace batchwork
