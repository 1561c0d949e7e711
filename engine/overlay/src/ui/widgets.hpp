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

inline ImVec2 im(glm::vec2 point) {
    return {point.x, point.y};
}
inline glm::vec2 vec(ImVec2 point) {
    return {point.x, point.y};
}

/// Such as "12,345".
std::string grouped(std::size_t number);
/// Such as "1 page" and "2 pages".
std::string counted(std::size_t number, std::string_view noun);

/// The HUD's look, and its widgets. Users' names must be shown through these, never as a label or a format, so that
/// "%s" and "##" stay text and their characters get a font.
class Ui {
public:
    explicit Ui(GlLoader loader) : fonts_{loader} {}

    /// While it lives, Dear ImGui has the HUD's style and font.
    class Scope {
    public:
        Scope(Ui& ui, float pixel_ratio, bool wait);
        Scope(const Scope&) = delete;
        Scope& operator=(const Scope&) = delete;
        ~Scope();

    private:
        ImGuiStyle hosts_ = ImGui::GetStyle();
    };

    /// From logical pixels to Dear ImGui's units.
    float px(float logical) const { return logical * unit_; }

    /// One line. What does not fit is cut from the front, and shown whole on hovering.
    void text(std::string_view words, Color color = ink::plain);
    void right(std::string_view words, Color color = ink::plain);
    void headline(std::string_view words, Color color);
    void paragraph(std::string_view words, Color color = ink::plain);
    /// For the last item.
    void hint(std::string_view words);
    void tooltip(std::string_view words);
    /// On a dark plate, anywhere in the current window. `pivot` is the plate's point that sits at `at`.
    void badge(glm::vec2 at, glm::vec2 pivot, std::string_view words, Color color = ink::plain);

    bool button(const char* label, bool lit, float width = 0);
    /// Makes the whole of a line or of a table's row clickable, and leaves the cursor at its start.
    bool row(int id, bool selected);
    bool choose(const char* label, std::span<const std::string> names, std::size_t& chosen);
    void input(const char* label, std::string& words);

    /// A table whose first column takes the room that is left and whose others are aligned right, under dim titles.
    struct Column {
        const char* title;
        float width;  ///< In logical pixels.
        const char* hint;
    };
    bool begin_table(const char* first_title, std::initializer_list<Column> columns);

    /// The width of each of `count` items that fill a line.
    static float share(int count);
    /// `values` is a ring whose oldest value is at `oldest`.
    void graph(std::span<const float> values, std::size_t oldest, glm::vec2 size) const;

private:
    Fonts fonts_;
    float unit_ = 0;
    ImGuiStyle style_;
};

}  // namespace batchwork::hud
