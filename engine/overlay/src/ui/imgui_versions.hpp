// Hides the differences between Dear ImGui 1.86 and 1.92.
#pragma once

#include <imgui.h>

#include <batchwork/renderer.hpp>
#include <memory>
#include <set>
#include <vector>

#include "ui/system_fonts.hpp"

namespace batchwork::hud {

enum class TextSize : std::uint8_t { body, headline };

inline constexpr float body_height = 15;  ///< In logical pixels.

/// A face merged from font files, kept separate from the application's fonts. With no files, it uses Dear ImGui's
/// built-in font.
class Typeface {
public:
    Typeface(GlLoader loader, std::vector<FontFile> files, const std::set<char32_t>& characters, float pixel_ratio);
    ~Typeface();

    /// Makes the face current until `ImGui::PopFont`. `unit` is the number of Dear ImGui units per logical pixel.
    void push(TextSize size, float unit);

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

bool key_pressed(int imgui_key);

}  // namespace batchwork::hud
