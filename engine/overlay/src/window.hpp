#pragma once

#include "panels/panel.hpp"

namespace batchwork::hud {

/// The HUD's window. It shows the draw call count, the application's controls, the panel buttons and the open panel.
class Window {
public:
    void show(Hud& hud, Panel& panel);

private:
    void place(const Ui& ui);

    glm::vec2 display_size_{};
    float width_ = 0;
};

}  // namespace batchwork::hud
