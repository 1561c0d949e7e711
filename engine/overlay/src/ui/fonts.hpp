#pragma once

#include <batchwork/tasks.hpp>
#include <optional>
#include <string_view>

#include "ui/imgui_versions.hpp"

namespace batchwork::hud {

/// Manages the HUD's typeface. It starts with Latin-1 and loads other characters when text needs them.
class Fonts {
public:
    explicit Fonts(GlLoader loader);

    /// Requests the characters of `text`. New ones appear a few frames later.
    void request(std::string_view text);

    /// Installs fonts that have finished loading; with `wait`, blocks for them. Call it before the HUD's first widget
    /// in each frame.
    void update(float pixel_ratio, bool wait);

    void push(TextSize size, float unit) { face_->push(size, unit); }

private:
    void start_search();

    GlLoader loader_;
    std::set<char32_t> characters_;
    std::size_t searched_for_ = 0;  ///< The size of `characters_` when the last search began.
    float pixel_ratio_ = 0;
    Task<std::vector<FontFile>> search_;
    std::optional<Typeface> face_;
};

}  // namespace batchwork::hud
