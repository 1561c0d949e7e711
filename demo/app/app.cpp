#include "app/app.hpp"

#include <fmt/format.h>
#include <imgui.h>

#include <algorithm>
#include <batchwork/comparison.hpp>
#include <batchwork/error.hpp>
#include <batchwork/files.hpp>
#include <chrono>
#include <thread>
#include <utility>

#include "scenes/catalogue.hpp"

namespace demo {
namespace {

using namespace batchwork;

constexpr std::size_t frames_to_notice_a_change = 30;

/// A window has nothing behind it, so a clear background is given a dark one.
Color on_backdrop(std::optional<Color> background) {
    constexpr Color backdrop{42, 39, 56};
    const Color over = background.value_or(transparent);
    const auto mixed = [&](int top, int bottom) {
        return static_cast<std::uint8_t>((top * over.a + bottom * (255 - over.a)) / 255);
    };
    return {mixed(over.r, backdrop.r), mixed(over.g, backdrop.g), mixed(over.b, backdrop.b)};
}

/// A large game takes seconds to plan. It is shown meanwhile from pages that are packed as for `single`.
/// Throws for a strategy that does not exist.
void start_planning(Show& show, Atlases& atlases, const Settings& settings) {
    using namespace std::chrono_literals;
    if (settings.strategy == "auto" && !show.document.plan) {
        atlases.describe(settings);
    }
    show.teach(atlases);
    for (const auto end = std::chrono::steady_clock::now() + 200ms;
         !atlases.prepare(settings) && std::chrono::steady_clock::now() < end;) {
        std::this_thread::sleep_for(1ms);
    }
}

}  // namespace

App::App(GlLoader loader, std::unique_ptr<Show> show, const Settings& settings)
    : loader_{loader}, renderer_{loader}, overlay_{renderer_, loader, {.controls = [this] { show_controls(); }}} {
    adopt(std::move(show), settings);
}

void App::adopt(std::unique_ptr<Show> show, Settings settings) {
    show->use_gl(loader_);
    start_planning(*show, renderer_.atlases(show->document.images), settings);
    show_ = std::move(show);
    overlay_.next_settings() = settings;
    renderer_.settings() = std::move(settings);
    viewpoint_ = {};
    seconds_ = 0;

    scene_names_.resize(catalogue().size());
    std::ranges::transform(catalogue(), scene_names_.begin(), &CatalogueEntry::title);
    scene_ = std::ranges::find(catalogue(), show_->id, &CatalogueEntry::id) - catalogue().begin();
    chosen_scene_ = scene_;
    if (show_->id.empty()) {
        own_file_ = show_->document.path;
    }
    if (!own_file_.empty()) {
        const std::filesystem::path path = std::filesystem::absolute(own_file_).lexically_normal();
        scene_names_.push_back(utf8_of((path.has_filename() ? path : path.parent_path()).filename()));
    }
    follow_document();
}

void App::follow_document() {
    const Document& document = show_->document;
    screen_names_.resize(document.screens.size());
    std::ranges::transform(document.screens, screen_names_.begin(), &Screen::id);
    overlay_.options().document = &document;
    if (const std::size_t count = document.warnings.size(); count != 0) {
        overlay_.warn(document.warnings.front() + (count > 1 ? fmt::format(" (and {} more)", count - 1) : ""));
    }
}

void App::complain(const std::string& problem) {
    fmt::print(stderr, "batchwork-demo: {}\n", problem);
    overlay_.warn(problem);
    overlay_.options().open = true;
}

void App::open_other(const std::function<std::unique_ptr<Show>()>& make) {
    try {
        std::unique_ptr<Show> show = make();
        const Settings& now = renderer_.settings();
        const Settings settings{
            .batching = show->mode == show_->mode && show_->techniques.empty() ? now.batching : show->mode,
            .atlas = show->document.atlas,
            .textures = now.textures,
            .capacity = now.capacity};
        overlay_.tell("");
        adopt(std::move(show), settings);
    } catch (const Error& error) {
        chosen_scene_ = scene_;
        complain(error.what());
    }
}

void App::reload() {
    Document& document = show_->document;
    const AtlasOptions atlas = document.atlas;
    const std::string screen = show_->screen().id;
    try {
        document.reload();
    } catch (const Error& error) {
        return complain(fmt::format("The last good version is still showing. {}", error.what()));
    }
    const auto same = std::ranges::find(document.screens, screen, &Screen::id);
    show_->screen_index = same != document.screens.end() ? same - document.screens.begin() : 0;
    show_->reloaded();
    Atlases& atlases = renderer_.atlases(document.images);
    show_->teach(atlases);

    Settings& settings = renderer_.settings();
    if (document.atlas != atlas) {
        settings.atlas = document.atlas;
    }
    if (std::ranges::count(atlases.strategies(), settings.strategy, &Strategy::id) == 0) {
        settings.strategy = Settings{}.strategy;
    }
    follow_document();
    just_reloaded_ = document.warnings.empty();
}

void App::frame(const WindowState& window) {
    const Viewpoint viewpoint_before = viewpoint_;
    if (!ImGui::GetIO().WantTextInput) {
        for (const ImWchar key : ImGui::GetIO().InputQueueCharacters) {
            press(key);
        }
    }
    if (!window.dropped.empty() || (chosen_scene_ != scene_ && chosen_scene_ == catalogue().size())) {
        const std::filesystem::path file = window.dropped.empty() ? own_file_ : window.dropped;
        open_other([&] { return std::make_unique<Show>(open_document(file)); });
    } else if (chosen_scene_ != scene_) {
        open_other([&] { return open_scene(catalogue()[chosen_scene_].id); });
    } else if (show_->document.changed_on_disk(8 + show_->document.files.size() / frames_to_notice_a_change)) {
        reload();
    }

    const auto current_view = [&] {
        return viewpoint_.apply(show_->screen().view, window.size, show_->screen().letterbox);
    };
    overlay_.options().scale = window.pixel_ratio;
    // A stall, as when the window is dragged, must not fling things about.
    const double step = overlay_.holding() ? 0 : std::min(window.elapsed, 0.25);
    Input input{.seconds = seconds_ += step, .step = step, .direction = window.direction, .view = current_view()};
    follow_mouse(input);
    if (overlay_.options().wait) {
        show_->settle();
    }
    if (!overlay_.holding()) {
        input.ended = show_->screen().scene.advance(step);
        show_->update(input);
        show_->draw_targets(renderer_);
    } else if (viewpoint_ != viewpoint_before) {
        overlay_.retake();
    }

    View view = current_view();
    view.background = on_backdrop(view.background);
    draw(view);
}

void App::draw(const View& view) {
    try {
        Canvas* canvas = show_->paint();
        const FrameStats& stats =
            canvas != nullptr ? overlay_.render(*canvas, view) : overlay_.render(show_->screen().scene, view);
        draw_calls_ = stats.draw_calls;
        if (std::exchange(just_reloaded_, false)) {
            overlay_.tell(fmt::format("Reloaded; {} of pixels were uploaded.", format_bytes(stats.texture_bytes)));
        } else if (!drawing_problem_.empty()) {
            overlay_.tell("");
        }
    } catch (const Error& error) {
        // What the command line named is bad input. Anything later, such as a broken shader, can still be mended.
        if (!has_drawn_) {
            throw;
        }
        if (std::exchange(drawing_problem_, error.what()) != error.what()) {
            complain(drawing_problem_);
        }
        Scene nothing{show_->document.images};
        draw_calls_ = overlay_.render(nothing, view).draw_calls;
        return;
    }
    has_drawn_ = true;
    drawing_problem_.clear();
}

std::string App::title() {
    return fmt::format("Batchwork - {} - {} - {} draw call{}", show_->screen().id, renderer_.settings().strategy,
                       draw_calls_, draw_calls_ == 1 ? "" : "s");
}

}  // namespace demo
