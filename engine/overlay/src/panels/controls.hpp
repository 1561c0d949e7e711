// Controls that several panels have.
#pragma once

#include <batchwork/explanation.hpp>

#include "hud.hpp"

namespace batchwork::hud {

/// Each edits `settings` and returns whether it did.
bool choose_mode(Ui& ui, Settings& settings);
bool choose_page_size(Hud& hud, Settings& settings);

/// A dim label, with the cursor left beside it for a control that fills the line, or else for text.
void label(Ui& ui, std::string_view name, float width = 46, bool for_control = true);

/// Two arrows, which Page Up and Page Down also press, with the cursor left beside them. True if `index` has changed.
bool step_buttons(std::size_t& index, std::size_t count);

/// Starts a table row that activates the strategy when clicked. Returns the colour for its cells.
Color strategy_row(Hud& hud, std::size_t strategy);

/// The live count for the settings in force, and the survey's for the others. Unset while pages are planned.
/// Draws that refresh caches are left out, as they depend on earlier frames.
std::optional<FrameCounts> counts_of(const Hud& hud, std::size_t strategy, const Switches& switches);

std::string fill_of(const LayoutStats& layout);
std::string describe_place(const PagePlace& place);

}  // namespace batchwork::hud
