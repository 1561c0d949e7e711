#include "text/glyph_cache.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/access.hpp"
#include "batchwork/limits.hpp"
#include "image/image_store.hpp"

namespace batchwork {
namespace {

int box_height(const Face& face) {
    return std::clamp(static_cast<int>(face.baseline * 0.8F), 4, limits::font_size);
}

int box_width(const Face& face) {
    return box_height(face) * 3 / 4;
}

}  // namespace

GlyphCache::GlyphCache(Images images, std::unique_ptr<const Face> face, FontOptions options,
                       std::vector<std::string> warnings)
    : images_{std::move(images)},
      face_{std::move(face)},
      options_{std::move(options)},
      warnings_{std::move(warnings)},
      pairs_(face_->kerns ? remembered_pairs : 0) {}

GlyphCache::~GlyphCache() {
    for (const auto& [glyph, drawn] : drawn_) {
        if (images_.contains(drawn.image)) {
            images_.remove(drawn.image);
        }
    }
}

GlyphCache::Character& GlyphCache::learn(char32_t code) {
    Character learnt{.code = code, .break_class = break_class_of(code)};
    const auto take = [&](char32_t its_code) {
        const std::optional<std::uint32_t> glyph = face_->find(its_code);
        if (glyph) {
            learnt.code = its_code;
            learnt.glyph = *glyph;
            learnt.advance = face_->advance(*glyph);
        }
        return glyph.has_value();
    };
    learnt.drawn = is_blank(code) || is_invisible(code);
    if (is_blank(code) && (code == '\t' || !take(code))) {
        learnt.advance = take(' ') ? learnt.advance : std::round(face_->line_height / 4);
    } else if (!learnt.drawn && !take(code) && !take(missing_code) && !take(U'\ufffd') && !take('?')) {
        learnt.code = missing_code;
        learnt.advance = static_cast<float>(box_width(*face_) + 2 * glyph_margin);
    }
    index_of_code_.resize(std::max<std::size_t>(index_of_code_.size(), code + 1), no_index);
    index_of_code_[code] = characters_.size();
    return characters_.emplace_back(learnt);
}

void GlyphCache::draw(Character& character) {
    auto known = drawn_.find(character.glyph);
    if (known == drawn_.end()) {
        GlyphBitmap drawn = character.glyph == no_index ? draw_box() : face_->draw(character.glyph);
        Image image;
        if (drawn.pixels) {
            std::string name = character.code == missing_code
                                   ? options_.name + "#missing"
                                   : fmt::format("{}#U+{:04X}", options_.name, std::uint32_t{character.code});
            image =
                Access::impl(images_)->add(std::move(drawn.pixels), {std::move(name), options_.tags, options_.filter});
        }
        known = drawn_.emplace(character.glyph, Glyph{image, drawn.offset}).first;
    }
    character.image = known->second.image;
    character.offset = known->second.position;
    character.drawn = true;
}

void GlyphCache::forget_removed() {
    if (!Access::impl(images_)->journal().advance(edits_seen_, ImageChange::shape)) {
        return;
    }
    const auto removed = [&](Image image) { return image && !images_.contains(image); };
    std::erase_if(drawn_, [&](const auto& drawn) { return removed(drawn.second.image); });
    for (Character& character : characters_) {
        character.drawn = character.drawn && !removed(character.image);
    }
}

/// Draws a box, which shows a missing character if the face has no fallback glyph.
GlyphBitmap GlyphCache::draw_box() const {
    const glm::ivec2 size{box_width(*face_), box_height(*face_)};
    const int stroke = std::max(1, size.y / 12);
    Bitmap bitmap{size + 2 * glyph_margin, transparent};
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
            if (std::min({x, y, size.x - 1 - x, size.y - 1 - y}) < stroke) {
                bitmap.at(x + glyph_margin, y + glyph_margin) = Color{};
            }
        }
    }
    const auto pixels = std::make_shared<Pixels>(std::move(bitmap), options_.name);
    pixels->source.page = face_->page;
    return {pixels, {0, static_cast<int>(face_->baseline) - size.y - glyph_margin}};
}

}  // namespace batchwork
