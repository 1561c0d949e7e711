#pragma once

#include <memory>
#include <span>

#include "hud.hpp"

namespace batchwork::hud {

/// The content of the HUD's window below the draw call count. A panel is created when it is opened and destroyed when
/// it is closed.
class Panel {
public:
    virtual ~Panel() = default;

    /// Returns whether the frame must be held still while the panel is open.
    virtual bool holds_the_frame() const { return false; }
    /// Returns whether the panel needs the counts of every batching mode.
    virtual bool shows_all_modes() const { return false; }
    /// Returns whether the panel needs the metrics that are expensive to measure: GPU time and overdraw.
    virtual bool shows_metrics() const { return false; }

    /// Called before the frame is drawn, to change how it is drawn.
    virtual void adjust(Inspection& /*inspection*/) const {}
    /// Called after the frame is drawn, inside a window that covers the whole view and takes no input.
    virtual void draw_over_scene(Hud& /*hud*/) {}
    /// Called inside the HUD's window, to add the panel's widgets.
    virtual void show(Hud& hud) = 0;
};

struct PanelKind {
    const char* id;
    const char* title;
    const char* hint;
    std::unique_ptr<Panel> (*make)();
};

/// Returns every panel except the strategy table, which is the default.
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
