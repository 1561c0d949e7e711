// What the panels that look into a held frame share.
#pragma once

#include <batchwork/explanation.hpp>
#include <optional>
#include <vector>

#include "hud.hpp"
#include "ui/texture.hpp"

namespace batchwork::hud {

/// The explanation of the held frame under the settings in force.
class Explained {
public:
    /// Returns whether it had to be made anew.
    bool update(Hud& hud);

    const Explanation& operator*() const { return *explanation_; }
    const Explanation* operator->() const { return &*explanation_; }

private:
    std::optional<Recording> frame_;
    std::optional<Explanation> explanation_;
    bool planned_ = false;
};

/// Finds the quad that the user clicks on. Another click in the same place finds the one beneath it.
class Picker {
public:
    /// Returns whether there has just been a click on the picture. That also sets `hud.picked`.
    bool update(Hud& hud, const Explanation& explanation);

    std::optional<std::size_t> quad() const { return quad_; }

private:
    std::optional<std::size_t> quad_;
    glm::vec2 place_{};
};

/// These draw in the window over the picture.
void outline_quad(Hud& hud, const Explanation& explanation, std::size_t quad, Color color, float thickness);
void outline_quads(Hud& hud, const Explanation& explanation, std::span<const std::uint32_t> quads, Color color);

const PageSummary& summary_of(const Explanation& explanation, std::uint32_t page);

/// A page's picture, with the images that the frame does not use dimmed, and the picked one ringed.
class PagePicture {
public:
    PagePicture(Hud& hud, const Explanation& explanation, std::uint32_t page);

    std::uint32_t page() const { return page_; }
    /// Fits it into `room`. Returns the place under the mouse, if any.
    const PagePlace* show(Hud& hud, glm::vec2 room) const;

private:
    std::uint32_t page_;
    std::vector<PagePlace> places_;
    Texture texture_;
};

}  // namespace batchwork::hud
