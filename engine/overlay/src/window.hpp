#pragma once

#include "panels/panel.hpp"

namespace batchwork::hud {

/// The HUD's window: the count, the application's controls, the way to the panels, and the open one.
class Window {
public:
    void show(Hud& hud, Panel& panel);

private:
    void place(const Ui& ui);

    glm::vec2 display_size_{};
    float width_ = 0;
};

}  // namespace batchwork::hud
