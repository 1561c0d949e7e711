#pragma once

#include <imgui.h>

#include <batchwork/color.hpp>

namespace batchwork::hud {

namespace palette {

inline constexpr Color plain{236, 233, 242};
inline constexpr Color dim{158, 154, 176};
inline constexpr Color accent{255, 196, 92};
inline constexpr Color good{126, 220, 164};
inline constexpr Color bad{255, 132, 120};
inline constexpr Color background{22, 20, 32};

}  // namespace palette

inline ImU32 packed(Color color, int alpha = 255) {
    return IM_COL32(color.r, color.g, color.b, alpha);
}

/// Returns the HUD's style. `unit` is the number of Dear ImGui units per logical pixel.
ImGuiStyle make_style(float unit);

}  // namespace batchwork::hud
