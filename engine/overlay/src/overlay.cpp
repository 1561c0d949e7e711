#include "batchwork/overlay.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <batchwork/error.hpp>
#include <batchwork/explanation.hpp>
#include <utility>

#include "tutor.hpp"
#include "window.hpp"

namespace batchwork {

using namespace hud;

struct Overlay::Parts {
    Hud hud;
    Window window{};
    Tutor tutor{};
    std::unique_ptr<Panel> panel{};  ///< Null while the HUD is closed.
    std::string panel_id{};
    std::optional<Clock::time_point> last_frame{};

    void take_pending(const Images& images) {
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

    /// Returns whether the frame can go straight to the renderer.
    bool begin(const Images& images) {
        take_pending(images);
        if (hud.options.open) {
            open_panel();
            return false;
        }
        if (panel) {
            panel.reset();
            last_frame.reset();
            hud.survey = {};
        }
        if (!holding()) {
            hud.subject.release();
        }
        return !holding();
    }

    void survey(bool unrelated) {
        Atlases& atlases = hud.atlases();
        if (!holding() && (unrelated || hud.survey.finished() != nullptr)) {
            tutor.consider(hud.subject.recording(), atlases);
        }
        const bool wait = hud.options.wait;
        hud.survey.advance(hud.subject, atlases, hud.active(), panel->shows_all_modes(), unrelated || wait);
        if (wait) {
            atlases.settle();
            hud.survey.advance(hud.subject, atlases, hud.active(), panel->shows_all_modes(), true);
        }
        if (!panel->shows_figures()) {
            hud.sample.overdraw.reset();
        } else if (const Recording* frame = hud.survey.finished()) {
            hud.sample.overdraw = Explanation{*frame, hud.active(), atlases}.overdraw();
        }
    }

    const FrameStats& draw(bool unrelated) {
        Inspection inspection{.paint = hud.options.paint};
        if (!hud.options.open) {
            return hud.subject.draw(hud.renderer, inspection);
        }
        const Clock::time_point start = Clock::now();
        hud.picked = unrelated ? Image{} : hud.picked;
        Sample& sample = hud.sample;
        inspection.time_gpu = panel->shows_figures();
        panel->adjust(inspection);
        sample.stats = hud.subject.draw(hud.renderer, inspection);

        const Clock::time_point drawn = Clock::now();
        const std::optional<Clock::time_point> before = std::exchange(last_frame, start);
        const bool timed = before && !hud.options.wait;
        sample.frame_ms = timed ? std::optional{1000 * seconds_between(*before, start)} : std::nullopt;
        sample.gpu_ms = inspection.time_gpu ? hud.renderer.gpu_ms() : std::nullopt;
        survey(unrelated);
        hud.history.add(sample);
        if (std::optional<Message> result = hud.errand.take_result(hud.options.wait)) {
            hud.message = std::move(result);
        }
        {
            const Ui::Scope scope{hud.ui,
                                  static_cast<float>(hud.options.scale.value_or(hud.subject.view().pixel_ratio)),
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
                                         : parts_->draw(hud.subject.look_at(scene, view, holding()));
}

const FrameStats& Overlay::render(const Recording& frame) {
    Hud& hud = parts_->hud;
    return parts_->begin(frame.images()) ? hud.renderer.render(frame, hud.active(), {.paint = hud.options.paint})
                                         : parts_->draw(hud.subject.look_at(frame, holding()));
}

const FrameStats& Overlay::render(Canvas& canvas, const View& view) {
    if (parts_->begin(canvas.scene().images())) {
        return parts_->hud.renderer.render(canvas, view, {.paint = parts_->hud.options.paint});
    }
    const Recording frame{canvas.scene(), view};
    canvas.clear();
    return parts_->draw(parts_->hud.subject.look_at(frame, holding()));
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
    parts_->hud.subject.retake();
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
