#pragma once

#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include "batchwork/font.hpp"
#include "text/face.hpp"
#include "text/line_breaks.hpp"

namespace batchwork {

/// The state that copies of a `Font` share. It caches the face's metrics and glyph images in flat tables.
class GlyphCache {
public:
    /// A character as this font shows it.
    struct Character {
        char32_t code = 0;  ///< The code of the glyph shown, which may be a fallback.
        std::uint32_t glyph = no_index;
        float advance = 0;
        BreakClass break_class = BreakClass::letter;
        bool drawn = false;  ///< True once `image` and `offset` are set.
        Image image{};       ///< No image if the character is blank.
        glm::vec2 offset{};
    };

    GlyphCache(Images images, std::unique_ptr<const Face> face, FontOptions options, std::vector<std::string> warnings);
    GlyphCache(const GlyphCache&) = delete;
    GlyphCache& operator=(const GlyphCache&) = delete;
    ~GlyphCache();

    /// Returns the character's entry, creating it on first use. The reference is valid until the next call.
    Character& character(char32_t code) {
        const bool known = code < index_of_code_.size() && index_of_code_[code] != no_index;
        return known ? characters_[index_of_code_[code]] : learn(code);
    }

    float kerning(std::uint32_t first, std::uint32_t second) {
        if (pairs_.empty() || first == no_index || second == no_index) {
            return 0;
        }
        Pair& pair = pairs_[(first * pair_stride + second) % remembered_pairs];
        if (pair.first != first || pair.second != second) {
            pair = {first, second, face_->kerning(first, second)};
        }
        return pair.amount;
    }

    /// Sets the character's image and offset, rasterising its glyph if necessary.
    void draw(Character& character);
    /// Forgets glyphs whose images the user has removed, so that they are rasterised again when needed.
    void forget_removed();

    const Images& images() const { return images_; }
    const Face& face() const { return *face_; }
    const std::vector<std::string>& warnings() const { return warnings_; }

private:
    /// Kerning pairs never collide in the cache if their glyph numbers lie within one range of this size, as those of
    /// ASCII do.
    static constexpr std::uint32_t pair_stride = 128;
    static constexpr std::uint32_t remembered_pairs = pair_stride * pair_stride;

    struct Pair {
        std::uint32_t first = no_index;
        std::uint32_t second = no_index;
        float amount = 0;
    };

    Character& learn(char32_t code);
    GlyphBitmap draw_box() const;

    Images images_;
    std::unique_ptr<const Face> face_;
    FontOptions options_;
    std::vector<std::string> warnings_;
    std::vector<std::uint32_t> index_of_code_;
    std::vector<Character> characters_;
    /// Indexed by glyph number, because characters may share a glyph.
    std::unordered_map<std::uint32_t, Glyph> drawn_;
    std::vector<Pair> pairs_;
    std::uint64_t edits_seen_ = 0;
};

/// Returns the font's cache. Throws if the handle is empty.
GlyphCache& glyphs_of(const Font& font);

}  // namespace batchwork
