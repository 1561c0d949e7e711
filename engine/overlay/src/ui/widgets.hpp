#pragma once

#include <imgui.h>

#include <glm/vec2.hpp>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>

#include "ui/fonts.hpp"
#include "ui/theme.hpp"

namespace batchwork::hud {

inline ImVec2 to_imgui(glm::vec2 point) {
    return {point.x, point.y};
}
inline glm::vec2 to_glm(ImVec2 point) {
    return {point.x, point.y};
}

/// Formats a number with thousands separators, such as "12,345".
std::string format_count(std::size_t number);
/// Formats a number with a noun in the singular or plural, such as "1 page" or "2 pages".
std::string pluralize(std::size_t number, std::string_view noun);

/// The HUD's style and widgets. Text that comes from users must be shown through these functions, never as a Dear ImGui
/// label or format string, so that "%s" and "##" appear literally and every character gets a font.
class Ui {
public:
    explicit Ui(GlLoader loader) : fonts_{loader} {}

    /// Applies the HUD's style and font to Dear ImGui, and restores the application's when destroyed.
    class Scope {
    public:
        Scope(Ui& ui, float pixel_ratio, bool wait);
        Scope(const Scope&) = delete;
        Scope& operator=(const Scope&) = delete;
        ~Scope();

    private:
        ImGuiStyle host_style_ = ImGui::GetStyle();
    };

    /// Converts logical pixels to Dear ImGui's units.
    float px(float logical) const { return logical * unit_; }

    /// Shows one line of text. Text that does not fit loses its start, and is shown in full on hover.
    void text(std::string_view words, Color color = palette::plain);
    void right(std::string_view words, Color color = palette::plain);
    void headline(std::string_view words, Color color);
    void paragraph(std::string_view words, Color color = palette::plain);
    /// Shows a tooltip while the previous item is hovered.
    void hint(std::string_view words);
    void tooltip(std::string_view words);
    /// Draws text on a dark background anywhere in the current window. `pivot` is the point of the badge, as a fraction
    /// of its size, that is placed at `at`.
    void badge(glm::vec2 at, glm::vec2 pivot, std::string_view words, Color color = palette::plain);

    bool button(const char* label, bool lit, float width = 0);
    /// Makes a whole line or table row clickable and leaves the cursor at its start. Returns true when clicked.
    bool row(int id, bool selected);
    bool choose(const char* label, std::span<const std::string> names, std::size_t& chosen);
    void input(const char* label, std::string& words);

    /// A right-aligned column of a table.
    struct Column {
        const char* title;
        float width;  ///< In logical pixels.
        const char* hint;
    };
    /// Begins a table with dim titles. Its first column takes the width that `columns` leave.
    bool begin_table(const char* first_title, std::initializer_list<Column> columns);

    /// Returns the width at which `count` equal items fill the current line.
    static float share(int count);
    /// Draws a graph of `values`, a ring buffer whose oldest value is at index `oldest`.
    void graph(std::span<const float> values, std::size_t oldest, glm::vec2 size) const;

private:
    Fonts fonts_;
    float unit_ = 0;
    ImGuiStyle style_;
};

}  // namespace batchwork::hud
