#pragma once

#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include "batchwork/font.hpp"
#include "text/face.hpp"
#include "text/line_breaks.hpp"

namespace batchwork {

/// What `Font` handles share: all that has been asked of a face so far, in tables that are quick to read.
class GlyphCache {
public:
    /// A character as this font shows it.
    struct Character {
        char32_t code = 0;  ///< That of its glyph, which may be a stand-in.
        std::uint32_t glyph = no_index;
        float advance = 0;
        Breaking breaking = Breaking::letter;
        bool drawn = false;  ///< `image` and `offset` are known.
        Image image{};       ///< None for a character that shows nothing.
        glm::vec2 offset{};
    };

    GlyphCache(Images images, std::unique_ptr<const Face> face, FontOptions options, std::vector<std::string> warnings);
    GlyphCache(const GlyphCache&) = delete;
    GlyphCache& operator=(const GlyphCache&) = delete;
    ~GlyphCache();

    /// The reference lasts until the next call.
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

    void draw(Character& character);
    /// Glyphs that the user has removed from the images will be drawn again.
    void forget_removed();

    const Images& images() const { return images_; }
    const Face& face() const { return *face_; }
    const std::vector<std::string>& warnings() const { return warnings_; }

private:
    /// Glyphs within this of one another, as those of ASCII are, never displace each other's pairs.
    static constexpr std::uint32_t pair_stride = 128;
    static constexpr std::uint32_t remembered_pairs = pair_stride * pair_stride;

    struct Pair {
        std::uint32_t first = no_index;
        std::uint32_t second = no_index;
        float amount = 0;
    };

    Character& learn(char32_t code);
    DrawnGlyph draw_box() const;

    Images images_;
    std::unique_ptr<const Face> face_;
    FontOptions options_;
    std::vector<std::string> warnings_;
    std::vector<std::uint32_t> index_of_code_;
    std::vector<Character> characters_;
    std::unordered_map<std::uint32_t, Glyph> drawn_;  ///< By the face's number, since characters may share a glyph.
    std::vector<Pair> pairs_;
    std::uint64_t edits_seen_ = 0;
};

/// Throws for an empty handle.
GlyphCache& glyphs_of(const Font& font);

}  // namespace batchwork
