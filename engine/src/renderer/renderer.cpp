#include "batchwork/renderer.hpp"

#include <algorithm>
#include <list>

#include "atlas/strategy/layout_cache.hpp"
#include "atlas/strategy/strategies.hpp"
#include "base/access.hpp"
#include "base/fail.hpp"
#include "base/stopwatch.hpp"
#include "batch/frame_planner.hpp"
#include "frame/recorded_frame.hpp"
#include "gl/executor.hpp"
#include "gl/offscreen.hpp"
#include "scene/traverse/traversal.hpp"

namespace batchwork {
namespace {

/// The textures of one layout.
struct Residence {
    std::uint64_t lineage;
    bool arrays;
    PageTextures textures;
};

/// What the renderer keeps for one set of images.
struct ImageSet {
    Atlases atlases;
    std::list<Residence> residences{};  ///< The most recently drawn first.
    Targets targets{};
    SceneCopies scenes{};
};

/// The layout in use and the one before it, so that a split view uploads nothing.
constexpr std::size_t most_residences = 2;

bool shows_repainted(const RecordedFrame& recorded, const ImageStore& images, Stamp since) {
    const auto repainted = [&](Image image) { return images.repainted_at(image.index) > since; };
    return std::ranges::any_of(recorded.images, repainted) ||
           (recorded.frame.materials && std::ranges::any_of(recorded.frame.materials->textures, repainted));
}

}  // namespace

struct Renderer::Parts {
    Gl gl;
    Settings settings;
    std::string device = reinterpret_cast<const char*>(gl.GetString(GL_RENDERER));
    int max_textures = std::min(get_integer(gl, GL_MAX_TEXTURE_IMAGE_UNITS), limits::textures_per_draw);
    Executor executor{gl};
    std::list<ImageSet> image_sets;
    Traversal traversal;
    FramePlanner planner;
    BatchRules rules;
    FrameStats stats;

    Parts(GlLoader loader, Settings initial) : gl{load_gl(loader)}, settings{std::move(initial)} {}

    ImageSet& set_of(const Images& images) {
        // Images that nothing else holds can never be drawn again.
        image_sets.remove_if([](ImageSet& set) { return Access::impl(set.atlases)->images().use_count() == 1; });
        const auto found = std::ranges::find(
            image_sets, Access::impl(images),
            [](ImageSet & set) -> const auto& { return Access::impl(set.atlases)->images(); });
        return found != image_sets.end() ? *found : image_sets.emplace_back(ImageSet{Atlases{images}});
    }

    PageTextures& textures_of(ImageSet& set, std::uint64_t lineage, bool arrays) const {
        std::list<Residence>& list = set.residences;
        const auto found = std::ranges::find_if(
            list, [&](const Residence& it) { return it.lineage == lineage && it.arrays == arrays; });
        if (found != list.end()) {
            list.splice(list.begin(), list, found);
        } else {
            if (list.size() == most_residences) {
                list.pop_back();
            }
            list.push_front({lineage, arrays, PageTextures{gl}});
        }
        return list.front().textures;
    }

    const FrameStats& draw(const Frame& frame, const Images& images, const View& view, const Settings& wanted,
                           const Inspection& inspection, Stopwatch& watch) {
        const double traverse_ms = watch.lap();
        if (wanted.textures > max_textures) {
            fail("{} textures in a draw are more than this device's {}", wanted.textures, max_textures);
        }
        static_cast<FrameCounts&>(stats) = {};
        stats.batches.clear();
        stats.shader_errors.clear();
        stats.uploaded_bytes = stats.table_bytes = stats.texture_bytes = 0;
        stats.cpu_ms = {.traverse = traverse_ms};
        ImageSet& set = set_of(images);
        Access::impl(set.atlases)->take_in();
        set.targets.drop_removed(*Access::impl(images));

        refresh_pictures(Access::impl(images)->pictures, set, wanted, watch);
        refresh_pictures(frame.pictures, set, wanted, watch);
        stats.refresh_draws = stats.draw_calls;
        for (BatchStats& batch : stats.batches) {
            batch.reason = Reason::refresh;
        }
        draw_pass(frame, frame.source, set, view, wanted, inspection, watch);
        stats.cpu_ms.execute -= stats.cpu_ms.emit;
        return stats;
    }

    /// Draws the pictures, unless the device has them as they are.
    void refresh_pictures(std::span<const Picture> pictures, ImageSet& set, const Settings& wanted, Stopwatch& watch) {
        ImageStore& images = *Access::impl(set.atlases)->images();
        for (const Picture& picture : pictures) {
            refresh_pictures(picture.source->frame.pictures, set, wanted, watch);
            const Targets::Target* drawn = set.targets.find(picture.image.index, *images.at(picture.image).pixels);
            if (drawn == nullptr || drawn->drawn_from.lock() != picture.source ||
                shows_repainted(*picture.source, images, drawn->drawn_at)) {
                const FramebufferState restore{gl};
                Targets::Target& target = set.targets.bind(gl, images, picture.image);
                draw_pass(picture.source->frame, &target, set, picture.source->view, wanted, {}, watch);
                target.drawn_at = images.repaint(picture.image);
                target.drawn_from = picture.source;
            }
        }
    }

    /// Passes of one `source` reuse one another's buffers.
    void draw_pass(const Frame& frame, const void* source, ImageSet& set, const View& view, const Settings& wanted,
                   const Inspection& inspection, Stopwatch& watch) {
        const auto [layout, lineage] = Access::impl(set.atlases)->layout(wanted);
        const Binding& binding = layout->binding(wanted.batching);
        set_rules(rules, wanted, layout->images, binding.map());
        const DrawPlan& plan = planner.plan(frame, binding.map(), rules);
        stats.draw_calls += plan.counts.draw_calls;
        stats.quads += plan.counts.quads;
        stats.texture_binds += plan.counts.texture_binds;
        stats.shader_changes += plan.counts.shader_changes;
        stats.blend_changes += plan.counts.blend_changes;
        for (const Batch& batch : plan.batches) {
            stats.batches.push_back({batch.count, batch.reason});
        }
        stats.cpu_ms.plan += watch.lap();

        PageTextures& textures = textures_of(set, lineage, &binding == &layout->arrays);
        executor.execute({frame, plan, rules, layout, *Access::impl(set.atlases)->images(), textures, set.targets,
                          set.scenes.of(gl, source), view, inspection},
                         stats);
        stats.cpu_ms.execute += watch.lap();
    }
};

Renderer::Renderer(GlLoader loader, Settings settings) : parts_{std::make_unique<Parts>(loader, std::move(settings))} {
    validate(parts_->settings);
}

Renderer::Renderer(Renderer&&) noexcept = default;
Renderer& Renderer::operator=(Renderer&&) noexcept = default;
Renderer::~Renderer() = default;

Settings& Renderer::settings() {
    return parts_->settings;
}

Atlases& Renderer::atlases(const Images& images) {
    return parts_->set_of(images).atlases;
}

const FrameStats& Renderer::render(const Scene& scene, const View& view, const Inspection& inspection) {
    Stopwatch watch;
    const Frame& frame = parts_->traversal.run(*Access::impl(scene), view, parts_->settings.batching);
    return parts_->draw(frame, scene.images(), view, parts_->settings, inspection, watch);
}

const FrameStats& Renderer::render(Canvas& canvas, const View& view, const Inspection& inspection) {
    try {
        render(canvas.scene(), view, inspection);
    } catch (...) {
        canvas.clear();
        throw;
    }
    canvas.clear();
    return stats();
}

const FrameStats& Renderer::render_to(Image target, const Scene& scene, View view) {
    ImageStore& images = *Access::impl(scene.images());
    if (images.at(target).pixels->origin != Pixels::Origin::target) {
        fail("\"{}\" cannot be drawn into; make a target with Images::add_target", images.at(target).options->name);
    }
    view.size = scene.images().size(target);
    const FramebufferState restore{parts_->gl};
    Targets::Target& drawn = parts_->set_of(scene.images()).targets.bind(parts_->gl, images, target);
    render(scene, view);
    drawn.drawn_at = images.repaint(target);
    return stats();
}

const FrameStats& Renderer::render(const Recording& frame, const Settings& settings, const Inspection& inspection) {
    if (!frame.current()) {
        fail("images were resized or removed since the frame was recorded; record it again");
    }
    Stopwatch watch;
    return parts_->draw(frame.under(settings.batching).data()->frame, frame.images(), frame.view(), settings,
                        inspection, watch);
}

Bitmap Renderer::snapshot(const Scene& scene, const View& view) {
    const Offscreen target{parts_->gl, view.size};
    render(scene, view);
    return read_pixels(view.size);
}

Bitmap Renderer::snapshot(const Recording& frame, const Settings& settings) {
    const Offscreen target{parts_->gl, frame.view().size};
    render(frame, settings);
    return read_pixels(frame.view().size);
}

Bitmap Renderer::read_pixels(glm::ivec2 size) {
    return batchwork::read_pixels(parts_->gl, size);
}

const FrameStats& Renderer::stats() const {
    return parts_->stats;
}

std::optional<double> Renderer::gpu_ms() const {
    return parts_->executor.gpu_ms();
}

const std::string& Renderer::device() const {
    return parts_->device;
}

int Renderer::max_textures() const {
    return parts_->max_textures;
}

}  // namespace batchwork
