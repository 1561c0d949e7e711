#include "ui/fonts.hpp"

#include <utf8.h>

#include <algorithm>
#include <chrono>

namespace batchwork::hud {

Fonts::Fonts(GlLoader loader) : loader_{loader} {
    for (char32_t character = ' '; character <= 0xff; ++character) {
        if (character <= '~' || character >= 0xa0) {
            characters_.insert(character);
        }
    }
    start_search();
}

void Fonts::request(std::string_view text) {
    if (std::ranges::any_of(text, [](unsigned char byte) { return byte >= 0x80; })) {
        const std::u32string decoded = utf8::utf8to32(utf8::replace_invalid(std::string{text}));
        std::ranges::copy_if(decoded, std::inserter(characters_, characters_.end()),
                             [](char32_t character) { return character > 0xff; });
    }
}

void Fonts::start_search() {
    searched_for_ = characters_.size();
    search_ = Task<std::vector<FontFile>>{[characters = characters_] { return load_system_fonts(characters); }};
}

void Fonts::update(float pixel_ratio, bool wait) {
    const bool rescaled = face_ && pixel_ratio != pixel_ratio_;
    if (rescaled) {
        searched_for_ = 0;
    }
    pixel_ratio_ = pixel_ratio;
    if (!search_.valid() && searched_for_ != characters_.size()) {
        start_search();
    }
    // The first frame waits briefly for the system font, to avoid showing the fallback font for a moment.
    const std::chrono::milliseconds timeout{face_ ? 0 : 100};
    if (search_.valid() && (wait || search_.ready(timeout))) {
        face_.emplace(loader_, search_.get(), characters_, pixel_ratio);
    } else if (!face_) {
        face_.emplace(loader_, std::vector<FontFile>{}, characters_, pixel_ratio);
    }
}

}  // namespace batchwork::hud
