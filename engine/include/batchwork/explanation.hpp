#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <glm/vec2.hpp>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "batchwork/api.hpp"
#include "batchwork/atlases.hpp"
#include "batchwork/bitmap.hpp"
#include "batchwork/recording.hpp"
#include "batchwork/settings.hpp"
#include "batchwork/stats.hpp"

namespace batchwork {

/// One draw call. Quads have the numbers that their `Recording` gives them.
struct Draw {
    std::span<const std::uint32_t> quads;  ///< In the order drawn. The first is the one that began the draw.
    std::span<const std::uint32_t> pages;  ///< That its quads are on, rising.
    std::size_t textures = 0;              ///< Bound for it. An array texture holds many pages.
    Blend blend = Blend::normal;           ///< Additive quads that are folded are drawn with `normal`.
    Reason reason = Reason::first;
    std::optional<std::uint32_t> previous_quad{};  ///< The last of the draw before: the other side of the break.
};

/// Where an image's trimmed pixels lie.
struct PagePlace {
    Image image;
    std::uint32_t page = 0;
    glm::ivec2 at{};
    glm::ivec2 size{};    ///< As it lies on the page.
    bool turned = false;  ///< A quarter turn clockwise.
};

struct PageSummary {
    std::uint32_t page = 0;
    glm::ivec2 size{};
    std::string name;             ///< Such as `page 3 (kind=ui)`.
    std::size_t images = 0;       ///< That lie on it.
    std::size_t images_used = 0;  ///< Of those, by the frame.
};

/// Where the draw calls of one frame go under one choice of settings. Needs no OpenGL.
///
/// It is a snapshot: later edits to the scene, the images and the atlases leave it alone. Make it on the thread that
/// owns those. The rest is worked out when first asked for, on any thread, and copies share it.
class BATCHWORK_API Explanation {
public:
    /// Waits only for pages that do not exist yet. Throws `Error` for a recording that is not current.
    Explanation(const Recording& frame, const Settings& settings, Atlases& atlases);

    /// The recording `under` the settings' switches, whose numbers the quads have here.
    const Recording& frame() const;
    const Settings& settings() const;

    /// Without the draws that refresh caches, as are all figures here.
    const FrameCounts& counts() const;
    /// Exactly those that a renderer with these atlases makes.
    std::span<const Draw> draws() const;
    /// Nothing for a quad that is not drawn.
    std::optional<std::size_t> draw_of(std::size_t quad) const;

    /// With these pages and materials, no order that keeps overlapping quads in drawing order takes fewer draws.
    std::size_t lower_bound() const;
    /// The area of the drawn quads within their axis-aligned clips, over the area of the view.
    double overdraw() const;

    /// In pixels of the view, in order around the quad from the image's top left. A triangle repeats its last.
    std::array<glm::vec2, 4> corners(std::size_t quad) const;
    /// The topmost quad that is not clear at that pixel of the view.
    std::optional<std::size_t> quad_at(glm::ivec2 pixel) const;

    /// Such as `"door" (tile/oak.png)`. Given the recording's scene, it has node ids; call it on that scene's thread.
    std::string name_of_quad(std::size_t quad, const Scene* scene = nullptr) const;
    /// A sentence or two on why the draw began, which name the nodes at the break.
    std::string why(std::size_t draw, const Scene* scene = nullptr) const;

    /// Every page of the strategy, rising. Numbers may have gaps.
    std::span<const PageSummary> pages() const;
    std::optional<PagePlace> place_of(Image image) const;
    std::vector<PagePlace> images_on(std::uint32_t page) const;
    /// Premultiplied. Throws `Error` for a number that `pages` does not list.
    Bitmap picture_of(std::uint32_t page) const;
    /// Whether the frame shows the image.
    bool uses(Image image) const;

private:
    struct State;
    std::shared_ptr<State> state_;
};

}  // namespace batchwork
