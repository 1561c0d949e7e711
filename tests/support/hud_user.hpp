#pragma once

#include <batchwork/overlay.hpp>
#include <functional>
#include <initializer_list>

#include "support/gl_test.hpp"

struct ImGuiWindow;

namespace test {

/// A test that uses the HUD as a person does: it reads the text in its window and presses its buttons.
class HudTest : public GlTest {
protected:
    HudTest();
    ~HudTest() override;

    /// From now on, `frame` calls `draw`, which must render through `overlay`.
    void watch(Overlay& overlay, std::function<void()> draw);
    void frame();
    /// Enough frames for windows to find their sizes and for what was asked to take effect.
    void frames();

    /// `path` is the label of the button, after those of the tables that hold it.
    void press(std::initializer_list<std::string> path);
    void click_at(glm::vec2 point);
    void type(char key);

    static const ImGuiWindow& hud_window();
    /// The numbers on the first line of `text` that starts with `start`, after that.
    std::vector<std::size_t> numbers_after(std::string_view start) const;

    std::string text;             ///< All that the last frame showed below the headline.
    std::size_t scene_draws = 0;  ///< That reached OpenGL in it, before the HUD's window began.

private:
    std::function<void()> draw_;
    std::size_t draws_at_start_ = 0;
};

}  // namespace test
