#include "ui/theme.hpp"

#include <initializer_list>

namespace batchwork::hud {

ImGuiStyle make_style(float unit) {
    ImGuiStyle style;
    style.WindowPadding = {14, 12};
    style.FramePadding = {8, 4};
    style.CellPadding = {4, 3};
    style.ItemSpacing = {8, 7};
    style.ItemInnerSpacing = {6, 4};
    style.WindowRounding = 8;
    style.FrameRounding = style.PopupRounding = style.GrabRounding = style.ChildRounding = 4;
    style.ScrollbarSize = 11;
    style.ScaleAllSizes(unit);

    // Newer versions of Dear ImGui add colours that are not set below. This keeps those from being blue.
    for (ImVec4& color : style.Colors) {
        color.x = color.y = color.z = (color.x + color.y + color.z) / 3;
    }
    const auto paint = [&](std::initializer_list<ImGuiCol> parts, Color color, int alpha) {
        for (const ImGuiCol part : parts) {
            style.Colors[part] = ImGui::ColorConvertU32ToFloat4(packed(color, alpha));
        }
    };
    paint({ImGuiCol_Text}, palette::plain, 255);
    paint({ImGuiCol_TextDisabled}, palette::dim, 255);
    paint({ImGuiCol_WindowBg}, palette::background, 246);
    paint({ImGuiCol_PopupBg}, Color{36, 33, 50}, 255);
    paint({ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_TableBorderLight}, palette::plain, 34);
    paint({ImGuiCol_ChildBg, ImGuiCol_TableRowBgAlt}, palette::plain, 8);
    paint({ImGuiCol_ScrollbarBg}, palette::plain, 0);
    paint({ImGuiCol_FrameBg, ImGuiCol_Button}, palette::plain, 22);
    paint({ImGuiCol_FrameBgHovered, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered}, palette::plain, 44);
    paint({ImGuiCol_FrameBgActive, ImGuiCol_ButtonActive, ImGuiCol_HeaderActive, ImGuiCol_ScrollbarGrab},
          palette::plain, 64);
    paint({ImGuiCol_Header, ImGuiCol_TextSelectedBg}, palette::accent, 44);
    paint({ImGuiCol_SliderGrab, ImGuiCol_PlotHistogram}, palette::accent, 110);
    paint({ImGuiCol_CheckMark, ImGuiCol_SliderGrabActive, ImGuiCol_PlotLines}, palette::accent, 255);
    return style;
}

}  // namespace batchwork::hud
