#include "batchwork/overlay.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <batchwork/error.hpp>
#include <batchwork/explanation.hpp>
#include <utility>

#include "atlas_trainer.hpp"
#include "window.hpp"

namespace batchwork {

using namespace hud;

struct Overlay::Parts {
    Hud hud;
    Window window{};
    AtlasTrainer trainer{};
    std::unique_ptr<Panel> panel{};  ///< Null while the HUD is closed.
    std::string panel_id{};
    std::optional<Clock::time_point> last_frame{};

    /// Hands the pending settings to the renderer once their atlas pages are ready, or reports why they are invalid.
    void apply_pending_settings(const Images& images) {
        if (!hud.pending) {
            return;
        }
        try {
            Atlases& atlases = hud.renderer.atlases(images);
            if (!atlases.prepare(*hud.pending) && !hud.options.wait) {
                return;
            }
            hud.renderer.settings() = *hud.pending;
        } catch (const Error& error) {
            hud.message = {error.what(), true};
        }
        hud.pending.reset();
    }

    void open_panel() {
        if (panel && panel_id == hud.options.panel) {
            return;
        }
        const auto kind = std::ranges::find(panel_kinds(), hud.options.panel, &PanelKind::id);
        if (kind == panel_kinds().end() && !hud.options.panel.empty()) {
            throw Error{
                fmt::format("the HUD has no panel \"{}\"; it has {}", hud.options.panel, fmt::join(panels(), ", "))};
        }
        panel = kind != panel_kinds().end() ? kind->make() : make_strategies_panel();
        panel_id = hud.options.panel;
    }

    bool holding() const { return hud.options.paused || (hud.options.open && panel && panel->holds_the_frame()); }

    /// Applies pending settings and opens or closes the panel. Returns true if the HUD has nothing to do in this frame,
    /// which can then go straight to the renderer.
    bool begin(const Images& images) {
        apply_pending_settings(images);
        if (hud.options.open) {
            open_panel();
            return false;
        }
        if (panel) {
            panel.reset();
            last_frame.reset();
            hud.costs = {};
        }
        if (!holding()) {
            hud.inspected.release();
        }
        return !holding();
    }

    /// Advances the cost table, trains `auto` and measures overdraw. `discontinuous` is the result of
    /// `InspectedFrame::set`.
    void update_costs(bool discontinuous) {
        Atlases& atlases = hud.atlases();
        if (!holding() && (discontinuous || hud.costs.finished() != nullptr)) {
            trainer.observe(hud.inspected.recording(), atlases);
        }
        const bool wait = hud.options.wait;
        hud.costs.advance(hud.inspected, atlases, hud.active(), panel->shows_all_modes(), discontinuous || wait);
        if (wait) {
            atlases.settle();
            hud.costs.advance(hud.inspected, atlases, hud.active(), panel->shows_all_modes(), true);
        }
        if (!panel->shows_metrics()) {
            hud.sample.overdraw.reset();
        } else if (const Recording* frame = hud.costs.finished()) {
            hud.sample.overdraw = Explanation{*frame, hud.active(), atlases}.overdraw();
        }
    }

    const FrameStats& draw(bool discontinuous) {
        Inspection inspection{.paint = hud.options.paint};
        if (!hud.options.open) {
            return hud.inspected.draw(hud.renderer, inspection);
        }
        const Clock::time_point start = Clock::now();
        hud.picked = discontinuous ? Image{} : hud.picked;
        FrameSample& sample = hud.sample;
        inspection.time_gpu = panel->shows_metrics();
        panel->adjust(inspection);
        sample.stats = hud.inspected.draw(hud.renderer, inspection);

        const Clock::time_point drawn = Clock::now();
        const std::optional<Clock::time_point> before = std::exchange(last_frame, start);
        const bool timed = before && !hud.options.wait;
        sample.frame_ms = timed ? std::optional{1000 * seconds_between(*before, start)} : std::nullopt;
        sample.gpu_ms = inspection.time_gpu ? hud.renderer.gpu_ms() : std::nullopt;
        update_costs(discontinuous);
        hud.history.add(sample);
        if (std::optional<Message> result = hud.background_job.take_result(hud.options.wait)) {
            hud.message = std::move(result);
        }
        {
            const Ui::Scope scope{hud.ui,
                                  static_cast<float>(hud.options.scale.value_or(hud.inspected.view().pixel_ratio)),
                                  hud.options.wait};
            window.show(hud, *panel);
        }
        sample.hud_ms = timed ? std::optional{1000 * seconds_between(drawn, Clock::now())} : std::nullopt;
        return sample.stats;
    }
};

Overlay::Overlay(Renderer& renderer, GlLoader loader, OverlayOptions options)
    : parts_{new Parts{.hud{renderer, loader, std::move(options)}}} {}

Overlay::Overlay(Overlay&&) noexcept = default;
Overlay& Overlay::operator=(Overlay&&) noexcept = default;
Overlay::~Overlay() = default;

const FrameStats& Overlay::render(Scene& scene, const View& view) {
    Hud& hud = parts_->hud;
    return parts_->begin(scene.images()) ? hud.renderer.render(scene, view, {.paint = hud.options.paint})
                                         : parts_->draw(hud.inspected.set(scene, view, holding()));
}

const FrameStats& Overlay::render(const Recording& frame) {
    Hud& hud = parts_->hud;
    return parts_->begin(frame.images()) ? hud.renderer.render(frame, hud.active(), {.paint = hud.options.paint})
                                         : parts_->draw(hud.inspected.set(frame, holding()));
}

const FrameStats& Overlay::render(Canvas& canvas, const View& view) {
    if (parts_->begin(canvas.scene().images())) {
        return parts_->hud.renderer.render(canvas, view, {.paint = parts_->hud.options.paint});
    }
    const Recording frame{canvas.scene(), view};
    canvas.clear();
    return parts_->draw(parts_->hud.inspected.set(frame, holding()));
}

OverlayOptions& Overlay::options() {
    return parts_->hud.options;
}

std::vector<std::string> Overlay::panels() {
    std::vector<std::string> ids(panel_kinds().size());
    std::ranges::transform(panel_kinds(), ids.begin(), &PanelKind::id);
    return ids;
}

bool Overlay::holding() const {
    return parts_->holding();
}

void Overlay::retake() {
    parts_->hud.inspected.retake();
}

Settings& Overlay::next_settings() {
    return parts_->hud.change();
}

void Overlay::tell(std::string news) {
    parts_->hud.message = news.empty() ? std::nullopt : std::optional<Message>{{std::move(news), false}};
}

void Overlay::warn(std::string problem) {
    parts_->hud.message = {std::move(problem), true};
}

bool Overlay::choose(const char* label, std::span<const std::string> names, std::size_t& chosen) {
    return parts_->hud.ui.choose(label, names, chosen);
}

}  // namespace batchwork
