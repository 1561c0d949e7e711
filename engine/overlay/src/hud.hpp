#pragma once

#include <batchwork/overlay.hpp>

#include <optional>
#include <string>

#include "background_job.hpp"
#include "cost_table.hpp"
#include "inspected_frame.hpp"
#include "metrics.hpp"
#include "ui/widgets.hpp"

namespace batchwork::hud {

/// The state that the HUD's window and its panels share.
struct Hud {
    Renderer& renderer;
    GlLoader loader;
    OverlayOptions options;
    Ui ui{loader};
    InspectedFrame inspected{};
    CostTable costs{};
    FrameSample sample{};  ///< The measurements of the frame that was just drawn.
    MetricHistory history{};
    std::optional<Settings> pending{};  ///< Requested settings whose atlas pages are not ready yet.
    std::optional<Message> message{};
    BackgroundJob background_job{};
    Image picked{};  ///< The image that the user clicked on last.
    bool keeps_advised_pages = false;
    /// The application's page size, if it is not a standard one. The HUD keeps offering it.
    std::optional<int> custom_page_size{};

    Atlases& atlases() const { return renderer.atlases(inspected.images()); }
    const Settings& active() const { return renderer.settings(); }
    /// Returns the settings that controls show: the pending ones if there are any, or else the active ones.
    const Settings& wanted() const { return pending ? *pending : active(); }
    /// Returns the pending settings for editing. They start as a copy of the active ones.
    Settings& change() { return pending ? *pending : pending.emplace(active()); }

    /// These convert between the view's pixels and Dear ImGui's coordinates.
    glm::vec2 to_screen(glm::vec2 pixel) const { return pixel / to_glm(ImGui::GetIO().DisplayFramebufferScale); }
    glm::vec2 to_pixel(glm::vec2 point) const { return point * to_glm(ImGui::GetIO().DisplayFramebufferScale); }
};

}  // namespace batchwork::hud
