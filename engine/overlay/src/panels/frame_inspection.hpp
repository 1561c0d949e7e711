// Tools shared by the panels that inspect a held frame.
#pragma once

#include <batchwork/explanation.hpp>
#include <optional>
#include <vector>

#include "hud.hpp"
#include "ui/texture.hpp"

namespace batchwork::hud {

/// Caches the `Explanation` of the held frame under the active settings.
class ExplanationCache {
public:
    /// Rebuilds the explanation if the frame, the settings or the pages have changed. Returns whether it did.
    bool update(Hud& hud);

    const Explanation& operator*() const { return *explanation_; }
    const Explanation* operator->() const { return &*explanation_; }

private:
    std::optional<Recording> frame_;
    std::optional<Explanation> explanation_;
    bool planned_ = false;
};

/// Finds the quad that the user clicks on. Another click in the same place finds the one beneath it.
class QuadPicker {
public:
    /// Returns whether the user has just clicked on the scene. A click also sets `hud.picked`.
    bool update(Hud& hud, const Explanation& explanation);

    std::optional<std::size_t> quad() const { return quad_; }

private:
    std::optional<std::size_t> quad_;
    glm::vec2 place_{};
};

/// These draw outlines over the scene, so call them from `Panel::draw_over_scene`.
void outline_quad(Hud& hud, const Explanation& explanation, std::size_t quad, Color color, float thickness);
void outline_quads(Hud& hud, const Explanation& explanation, std::span<const std::uint32_t> quads, Color color);

const PageSummary& summary_of(const Explanation& explanation, std::uint32_t page);

/// A preview of an atlas page. Images that the frame does not use are dimmed, and the picked one is outlined.
class PagePreview {
public:
    PagePreview(Hud& hud, const Explanation& explanation, std::uint32_t page);

    std::uint32_t page() const { return page_; }
    /// Draws the page, scaled to fit `room`. Returns the region under the mouse, or null.
    const PagePlace* show(Hud& hud, glm::vec2 room) const;

private:
    std::uint32_t page_;
    std::vector<PagePlace> places_;
    Texture texture_;
};

}  // namespace batchwork::hud
