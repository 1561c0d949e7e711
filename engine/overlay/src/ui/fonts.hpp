#pragma once

#include <batchwork/tasks.hpp>
#include <optional>
#include <string_view>

#include "ui/imgui_versions.hpp"

namespace batchwork::hud {

/// The HUD's typeface. It starts with Latin-1 and gains other characters as names bring them.
class Fonts {
public:
    explicit Fonts(GlLoader loader);

    /// Any new characters in `text` show a few frames later.
    void want(std::string_view text);

    /// Call before the HUD's first widget in a frame.
    void update(float pixel_ratio, bool wait);

    void push(TextSize size, float unit) { face_->push(size, unit); }

private:
    void start_search();

    GlLoader loader_;
    std::set<char32_t> characters_;
    std::size_t searched_for_ = 0;  ///< How many of them there were when the last search began.
    float pixel_ratio_ = 0;
    Task<std::vector<FontFile>> search_;
    std::optional<Typeface> face_;
};

}  // namespace batchwork::hud
