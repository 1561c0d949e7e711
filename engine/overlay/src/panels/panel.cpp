#include "panels/panel.hpp"

#include <array>

namespace batchwork::hud {

std::span<const PanelKind> panel_kinds() {
    static constexpr std::array kinds{
        PanelKind{"matrix", "Matrix", "Every strategy in every mode", make_matrix_panel},
        PanelKind{"switches", "Switches", "Each technique and page option by itself", make_switches_panel},
        PanelKind{"graphs", "Graphs", "Times, counts and uploads over the last frames", make_graphs_panel},
        PanelKind{"compare", "Compare", "The same frame under two settings", make_compare_panel},
        PanelKind{"inspector", "Inspector", "Step through the draw calls, and see why each began",
                  make_inspector_panel},
        PanelKind{"pages", "Pages", "The atlas pages, and the images that this frame uses", make_pages_panel},
        PanelKind{"advice", "Advice", "Changes that save draw calls, and when to stop", make_advice_panel},
        PanelKind{"export", "Export", "Save the atlas, or this frame as a scene file", make_export_panel},
    };
    return kinds;
}

}  // namespace batchwork::hud
