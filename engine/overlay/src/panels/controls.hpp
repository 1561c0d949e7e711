// Controls that several panels share.
#pragma once

#include <batchwork/explanation.hpp>

#include "hud.hpp"

namespace batchwork::hud {

/// Each shows a row of buttons that edit `settings`, and returns whether the user changed them.
bool choose_mode(Ui& ui, Settings& settings);
bool choose_page_size(Hud& hud, Settings& settings);

/// Shows a dim label and leaves the cursor beside it. With `for_control`, the label is aligned with a control that
/// fills the rest of the line; otherwise it is aligned with text.
void label(Ui& ui, std::string_view name, float width = 46, bool for_control = true);

/// Shows previous and next buttons, which Page Up and Page Down also trigger, and leaves the cursor beside them.
/// Returns whether `index` has changed.
bool step_buttons(std::size_t& index, std::size_t count);

/// Starts a table row that activates the strategy when clicked. Returns the colour for its cells.
Color strategy_row(Hud& hud, std::size_t strategy);

/// Returns the renderer's own counts for the active settings and the cost table's for any others, or nothing while
/// their pages are being planned. Draws that refresh caches are excluded, because they depend on earlier frames.
std::optional<FrameCounts> counts_of(const Hud& hud, std::size_t strategy, const Switches& switches);

std::string format_fill(const LayoutStats& layout);
std::string describe_place(const PagePlace& place);

}  // namespace batchwork::hud
