#pragma once

#include <batchwork/overlay.hpp>

#include <optional>
#include <string>

#include "errand.hpp"
#include "figures.hpp"
#include "subject.hpp"
#include "survey.hpp"
#include "ui/widgets.hpp"

namespace batchwork::hud {

/// What the window and its panels share.
struct Hud {
    Renderer& renderer;
    GlLoader loader;
    OverlayOptions options;
    Ui ui{loader};
    Subject subject{};
    Survey survey{};
    Sample sample{};  ///< Of the frame just drawn.
    History history{};
    std::optional<Settings> pending{};  ///< Asked for, and waiting for their pages.
    std::optional<Message> message{};
    Errand errand{};
    Image picked{};  ///< The last that the user clicked on.
    bool keeps_advised_pages = false;
    std::optional<int> own_page_size{};  ///< The application's, if it is not a usual one: it stays on offer.

    Atlases& atlases() const { return renderer.atlases(subject.images()); }
    const Settings& active() const { return renderer.settings(); }
    /// What controls should show.
    const Settings& wanted() const { return pending ? *pending : active(); }
    Settings& change() { return pending ? *pending : pending.emplace(active()); }

    /// Between pixels of the view and Dear ImGui's coordinates.
    glm::vec2 to_screen(glm::vec2 pixel) const { return pixel / vec(ImGui::GetIO().DisplayFramebufferScale); }
    glm::vec2 to_pixel(glm::vec2 point) const { return point * vec(ImGui::GetIO().DisplayFramebufferScale); }
};

}  // namespace batchwork::hud
