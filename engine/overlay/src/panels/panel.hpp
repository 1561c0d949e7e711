#pragma once

#include <memory>
#include <span>

#include "hud.hpp"

namespace batchwork::hud {

/// What the HUD shows below its count. It is made when opened and destroyed when left.
class Panel {
public:
    virtual ~Panel() = default;

    virtual bool holds_the_frame() const { return false; }
    /// Whether it shows every mode's counts, or figures that cost something to measure.
    virtual bool shows_all_modes() const { return false; }
    virtual bool shows_figures() const { return false; }

    /// Before the frame is drawn.
    virtual void adjust(Inspection& /*inspection*/) const {}
    /// After it, in a window that lies over the whole picture and takes no input.
    virtual void mark_picture(Hud& /*hud*/) {}
    /// In the HUD's window.
    virtual void show(Hud& hud) = 0;
};

struct PanelKind {
    const char* id;
    const char* title;
    const char* hint;
    std::unique_ptr<Panel> (*make)();
};

/// All but the strategy table.
std::span<const PanelKind> panel_kinds();

std::unique_ptr<Panel> make_strategies_panel();
std::unique_ptr<Panel> make_matrix_panel();
std::unique_ptr<Panel> make_switches_panel();
std::unique_ptr<Panel> make_graphs_panel();
std::unique_ptr<Panel> make_compare_panel();
std::unique_ptr<Panel> make_inspector_panel();
std::unique_ptr<Panel> make_pages_panel();
std::unique_ptr<Panel> make_advice_panel();
std::unique_ptr<Panel> make_export_panel();

}  // namespace batchwork::hud
