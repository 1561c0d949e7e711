#include "ui/widgets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace batchwork::hud {
namespace {

float width_of(std::string_view words) {
    return words.empty() ? 0 : ImGui::CalcTextSize(words.data(), words.data() + words.size()).x;
}

void put_text(std::string_view words, Color color) {
    words = words.empty() ? " " : words;
    ImGui::PushStyleColor(ImGuiCol_Text, packed(color));
    ImGui::TextUnformatted(words.data(), words.data() + words.size());
    ImGui::PopStyleColor();
}

/// Shortens text by dropping its start, because paths usually differ at their ends.
std::string shortened(std::string_view words, float room) {
    room -= width_of("...");
    std::size_t start = words.size();
    for (std::size_t next = start; next-- > 0;) {
        const bool continues_a_character = (words[next] & 0xc0) == 0x80;
        if (!continues_a_character) {
            room -= width_of(words.substr(next, start - next));
            if (room < 0) {
                break;
            }
            start = next;
        }
    }
    return fmt::format("...{}", words.substr(start));
}

}  // namespace

std::string format_count(std::size_t number) {
    return number < 1000 ? fmt::to_string(number) : fmt::format("{},{:03}", format_count(number / 1000), number % 1000);
}

std::string pluralize(std::size_t number, std::string_view noun) {
    return fmt::format("{} {}{}", format_count(number), noun, number == 1 ? "" : "s");
}

Ui::Scope::Scope(Ui& ui, float pixel_ratio, bool wait) {
    const float unit = pixel_ratio / std::max(ImGui::GetIO().DisplayFramebufferScale.x, 0.1F);
    if (unit != ui.unit_) {
        ui.unit_ = unit;
        ui.style_ = make_style(unit);
    }
    ui.fonts_.update(pixel_ratio, wait);
    ImGui::GetStyle() = ui.style_;
    ui.fonts_.push(TextSize::body, unit);
}

Ui::Scope::~Scope() {
    ImGui::PopFont();
    ImGui::GetStyle() = host_style_;
}

void Ui::text(std::string_view words, Color color) {
    fonts_.request(words);
    const float room = ImGui::GetContentRegionAvail().x;
    if (width_of(words) <= room + 1) {
        put_text(words, color);
    } else {
        put_text(shortened(words, room), color);
        hint(words);
    }
}

void Ui::right(std::string_view words, Color color) {
    const float spare = ImGui::GetContentRegionAvail().x - width_of(words);
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(0.0F, spare));
    text(words, color);
}

void Ui::headline(std::string_view words, Color color) {
    fonts_.push(TextSize::headline, unit_);
    put_text(words, color);
    ImGui::PopFont();
}

void Ui::paragraph(std::string_view words, Color color) {
    fonts_.request(words);
    ImGui::PushTextWrapPos(0);
    put_text(words, color);
    ImGui::PopTextWrapPos();
}

void Ui::hint(std::string_view words) {
    if (ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled)) {
        tooltip(words);
    }
}

void Ui::tooltip(std::string_view words) {
    fonts_.request(words);
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(px(340));
    put_text(words, palette::plain);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

void Ui::badge(glm::vec2 at, glm::vec2 pivot, std::string_view words, Color color) {
    fonts_.request(words);
    const glm::vec2 padding{px(10), px(6)};
    const glm::vec2 size = glm::vec2{width_of(words), ImGui::GetFontSize()} + 2.0F * padding;
    const glm::vec2 corner = at - pivot * size;
    ImDrawList* canvas = ImGui::GetWindowDrawList();
    canvas->AddRectFilled(to_imgui(corner), to_imgui(corner + size), packed(palette::background, 240), px(6));
    canvas->AddText(to_imgui(corner + padding), packed(color), words.data(), words.data() + words.size());
}

bool Ui::button(const char* label, bool lit, float width) {
    if (lit) {
        ImGui::PushStyleColor(ImGuiCol_Text, packed(palette::background));
        for (const ImGuiCol part : {ImGuiCol_Button, ImGuiCol_ButtonHovered, ImGuiCol_ButtonActive}) {
            ImGui::PushStyleColor(part, packed(palette::accent));
        }
    }
    const bool pressed = ImGui::Button(label, {width, 0});
    ImGui::PopStyleColor(lit ? 4 : 0);
    return pressed;
}

bool Ui::row(int id, bool selected) {
    ImGui::PushID(id);
    const bool pressed = ImGui::Selectable("##row", selected, ImGuiSelectableFlags_SpanAllColumns);
    ImGui::PopID();
    ImGui::SameLine(0, 0);
    return pressed;
}

bool Ui::choose(const char* label, std::span<const std::string> names, std::size_t& chosen) {
    const std::size_t before = chosen;
    const glm::vec2 corner = to_glm(ImGui::GetCursorScreenPos()) + to_glm(ImGui::GetStyle().FramePadding);
    const float width = ImGui::CalcItemWidth();
    ImDrawList* canvas = ImGui::GetWindowDrawList();
    ImGui::SetNextWindowSizeConstraints({std::max(width, px(220)), 0}, {std::max(width, px(220)), px(520)});
    if (ImGui::BeginCombo(label, nullptr)) {
        ImGuiListClipper clipper;
        for (clipper.Begin(static_cast<int>(names.size())); clipper.Step();) {
            for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
                chosen = row(i, static_cast<std::size_t>(i) == before) ? i : chosen;
                text(names[i]);
            }
        }
        ImGui::EndCombo();
    }
    // The preview is drawn here because Dear ImGui's own would cut the name off at "##".
    if (before < names.size()) {
        const std::string& name = names[before];
        const float room = width - ImGui::GetFrameHeight() - ImGui::GetStyle().FramePadding.x;
        fonts_.request(name);
        canvas->AddText(to_imgui(corner), packed(palette::plain),
                        (width_of(name) <= room ? name : shortened(name, room)).c_str());
    }
    return chosen != before;
}

void Ui::input(const char* label, std::string& words) {
    fonts_.request(words);
    constexpr std::size_t room_to_paste = 4096;
    std::string buffer = words + std::string(room_to_paste, '\0');
    if (ImGui::InputText(label, buffer.data(), buffer.size())) {
        words = buffer.c_str();
    }
}

bool Ui::begin_table(const char* first_title, std::initializer_list<Column> columns) {
    if (!ImGui::BeginTable(first_title, 1 + static_cast<int>(columns.size()), ImGuiTableFlags_PadOuterX)) {
        return false;
    }
    ImGui::TableSetupColumn(nullptr, ImGuiTableColumnFlags_WidthStretch);
    for (const Column& column : columns) {
        ImGui::TableSetupColumn(nullptr, ImGuiTableColumnFlags_WidthFixed, px(column.width));
    }
    ImGui::TableNextColumn();
    text(first_title, palette::dim);
    for (const Column& column : columns) {
        ImGui::TableNextColumn();
        right(column.title, palette::dim);
        hint(column.hint);
    }
    return true;
}

float Ui::share(int count) {
    return std::floor((ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x * (count - 1)) / count);
}

void Ui::graph(std::span<const float> values, std::size_t oldest, glm::vec2 size) const {
    const glm::vec2 corner = to_glm(ImGui::GetCursorScreenPos());
    ImGui::Dummy(to_imgui(size));
    ImDrawList* canvas = ImGui::GetWindowDrawList();
    canvas->AddRectFilled(to_imgui(corner), to_imgui(corner + size), packed(palette::plain, 14), px(3));
    const float top = std::max(1.15F * std::ranges::max(values), 1e-6F);
    for (std::size_t i = 0; i < values.size(); ++i) {
        const float value = values[(oldest + i) % values.size()];
        if (value >= 0) {
            canvas->PathLineTo(
                to_imgui(corner + size * glm::vec2{i / (values.size() - 1.0F), 0.95F * (1 - value / top)}));
        }
    }
    canvas->PathStroke(packed(palette::accent, 220), ImDrawFlags_None, px(1));
}

}  // namespace batchwork::hud
