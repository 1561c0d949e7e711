#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <glm/vec2.hpp>
#include <memory>
#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "batchwork/api.hpp"
#include "batchwork/atlases.hpp"
#include "batchwork/limits.hpp"
#include "batchwork/recording.hpp"
#include "batchwork/scene.hpp"
#include "batchwork/settings.hpp"

namespace batchwork {

/// A rectangle of a view, in pixels.
struct ViewArea {
    glm::ivec2 at{};
    glm::ivec2 size{};
};

/// One change that saves draw calls. Its counts come from planning the changed frames, so applying it gives exactly
/// them. Each piece stands alone: savings do not add up.
struct BATCHWORK_API Advice {
    enum class Kind : std::uint8_t { strategy, batching, textures, capacity, page_size, share_page, layer, blend };

    Kind kind = Kind::strategy;
    std::string change{};  ///< Such as `Put "coin" and "slot" on one page`.
    std::string caveat{};  ///< Sentences on what it costs, or on where the picture changes. May be empty.
    std::string option{};  ///< The command line's way to make the change, where it has one.

    std::size_t before = 0;  ///< Draw calls, over all the frames.
    std::size_t after = 0;
    std::vector<std::size_t> after_by_frame{};

    std::vector<Image> images{};         ///< That it puts on one page.
    std::optional<std::size_t> frame{};  ///< The one whose scene it edits, if it edits one.
    std::vector<std::uint32_t> quads{};  ///< Of that frame, that it edits.
    /// That frame's picture stays the same outside these. For an input without positions it is the whole view.
    std::vector<ViewArea> changed{};

    /// Makes the change. `share_page` has the atlases `keep` the new pages and sets the strategy to `auto`;
    /// `Atlases::keep({})` ends that. `layer` and `blend` edit the scene, and throw `Error` without one.
    std::function<void(Settings& settings, Atlases& atlases, Scene* scene)> apply{};

    std::size_t saving() const { return before - after; }
    bool changes_picture() const { return !changed.empty(); }
    /// The change, the saving and the caveat.
    std::string text() const;
};

BATCHWORK_API std::string_view name_of(Advice::Kind kind);

/// The most that the engine or device which will draw the frames can do. No advice raises a setting above these, so a
/// limit that equals its setting fixes it. The defaults are Batchwork's own limits.
struct AdviceLimits {
    Batching batching = Batching::full;
    int textures = limits::textures_per_draw;
    int capacity = limits::quads_per_flush;
    int page_size = limits::side;
};

/// Looks for changes that save draw calls, in one frame or over several. Needs no OpenGL.
///
/// Making it takes a snapshot, on the thread that owns the scenes and the atlases. `advise` may then run on any
/// thread while the application goes on drawing.
class BATCHWORK_API Advisor {
public:
    struct Subject {
        Recording frame;
        /// As it was recorded. It is not kept. Without it, or if another subject has the same one, there is no advice
        /// on layers and blends.
        const Scene* scene = nullptr;
        std::string name{};  ///< Of its screen.
    };

    /// Waits only for the pages of `settings`. Throws `Error` for a recording that is not current.
    Advisor(std::span<const Subject> subjects, const Settings& settings, Atlases& atlases,
            const AdviceLimits& most = {});
    Advisor(const Recording& frame, const Scene* scene, const Settings& settings, Atlases& atlases,
            const AdviceLimits& most = {});

    /// False if the pages for some other settings were not planned yet, so that those are left out. The atlases'
    /// worker has begun on them: a later `Advisor` has them, and one made after `Atlases::settle` has them all.
    bool complete() const;

    /// Changes that keep the picture come first, and within each part the largest saving. Work is bounded by count,
    /// so the same snapshot gives the same list. After a stop the list is cut short.
    std::vector<Advice> advise(const std::stop_token& stop = {}) const;

private:
    struct Snapshot;
    std::shared_ptr<const Snapshot> snapshot_;
};

}  // namespace batchwork
