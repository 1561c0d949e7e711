#include "batchwork/renderer.hpp"

#include <algorithm>
#include <list>

#include "atlas/strategy/layout_cache.hpp"
#include "base/access.hpp"
#include "base/fail.hpp"
#include "base/stopwatch.hpp"
#include "batch/draw_planner.hpp"
#include "frame/recording_state.hpp"
#include "gl/executor.hpp"
#include "gl/gpu_timer.hpp"
#include "gl/offscreen.hpp"
#include "renderer/gpu_images.hpp"
#include "scene/traverse/recording.hpp"
#include "scene/traverse/traverser.hpp"

namespace batchwork {
namespace {

using PassSpan = std::span<const std::shared_ptr<const Pass>>;

/// Whether a target already holds what the pass would draw into it.
bool is_up_to_date(const Targets::Target& target, const std::shared_ptr<const Pass>& pass,
                   const ChangeJournal& journal) {
    const auto repainted = [&](Image image) {
        return journal.changed_since(target.drawn_at, ImageChange::picture, image.index);
    };
    return target.drawn_from.lock() == pass &&
           !shows_changed_image(*pass, journal, target.drawn_at, ImageChange::picture) &&
           !(pass->materials && std::ranges::any_of(pass->materials->textures, repainted));
}

void mark_drawn(Targets::Target& target, Image image, ImageStore& images) {
    images.mark_drawn(image);
    target.drawn_at = ChangeJournal::now();
}

/// Clears a canvas however the frame ends, so that an error does not pile one frame's sprites on the next.
struct CanvasClearer {
    Canvas& canvas;

    ~CanvasClearer() { canvas.clear(); }
};

void add_counts(const DrawPlan& plan, FrameStats& stats) {
    stats.draw_calls += plan.counts.draw_calls;
    stats.quads += plan.counts.quads;
    stats.texture_binds += plan.counts.texture_binds;
    stats.shader_changes += plan.counts.shader_changes;
    stats.blend_changes += plan.counts.blend_changes;
    for (const Batch& batch : plan.batches) {
        stats.batches.push_back({batch.count, batch.reason});
    }
}

}  // namespace

/// Takes a frame through the stages: traverse, then for each pass key, sort, batch, upload and draw.
class Renderer::Pipeline {
public:
    Pipeline(GlLoader loader, Settings initial) : gl{load_gl(loader)}, settings{std::move(initial)} {}

    const FrameStats& render(const Scene& scene, const View& view, const Inspection& inspection) {
        watch_ = {};
        SceneGraph& graph = *Access::impl(scene);
        GpuImages& images = images_of(scene.images());
        graph.picture_schedule.begin_frame();
        const Frame& frame = traverser_.traverse(graph, view, cache_ways_for(settings.batching));
        draw_frame({frame, images, settings}, graph.identity, inspection);
        traverser_.release_frame();
        return stats;
    }

    const FrameStats& render(const Recording& recording, const Settings& wanted, const Inspection& inspection) {
        watch_ = {};
        const Frame& frame = Access::impl(recording)->frame;
        draw_frame({frame, images_of(recording.images()), wanted}, all_recordings_, inspection);
        return stats;
    }

    GpuImages& images_of(const Images& images) {
        int& longest_side = Access::impl(images)->longest_texture_side;
        longest_side = std::min(longest_side, max_texture_size);
        return gpu_images_of(gpu_images_, images);
    }

    Gl gl;
    Settings settings;
    std::string device = reinterpret_cast<const char*>(gl.GetString(GL_RENDERER));
    int max_textures = get_integer(gl, GL_MAX_TEXTURE_IMAGE_UNITS) >= limits::textures_per_draw
                           ? limits::textures_per_draw
                           : limits::guaranteed_textures;
    int max_texture_size =
        std::min({get_integer(gl, GL_MAX_TEXTURE_SIZE), get_integer(gl, GL_MAX_RENDERBUFFER_SIZE), limits::side});
    GpuTimer timer{gl};
    FrameStats stats;

private:
    struct Job {
        const Frame& frame;
        GpuImages& images;
        const Settings& settings;
    };

    /// Frames of one `source` reuse one another's vertex buffers.
    void draw_frame(const Job& job, const std::shared_ptr<const void>& source, const Inspection& inspection) {
        begin_frame(job);
        std::optional<GpuTimer::Measurement> measurement;
        if (inspection.time_gpu) {
            measurement.emplace(timer);
        }
        refresh_targets(job, job.images.store().target_passes);
        refresh_targets(job, job.frame.offscreen_passes());
        stats.refresh_draws = stats.draw_calls;
        for (BatchStats& batch : stats.batches) {
            batch.reason = Reason::refresh;
        }
        draw_pass(job, job.frame.main_pass(), source, inspection);
        executor_.end_frame();
        stats.cpu_ms.execute += watch_.lap() - stats.cpu_ms.emit;
    }

    void draw_pass(const Job& job, const Pass& pass, const std::shared_ptr<const void>& source,
                   const Inspection& inspection) {
        const auto [layout, layout_id] = Access::impl(job.images.atlases)->layout(job.settings);
        const Binding& binding = layout->binding(job.settings.batching);
        const DrawPlan& plan = planner_.plan(pass, job.settings, layout->images, binding.map());  // Key, sort, batch.
        add_counts(plan, stats);
        stats.cpu_ms.plan += watch_.lap();

        const AtlasSource atlas{*layout, binding, job.images.store(), job.images.targets};
        PageTextures& textures = job.images.textures_of(gl, layout_id, &binding == &layout->arrays);
        executor_.execute({pass, plan, atlas, textures, job.images.scenes.of(source), inspection},
                          stats);  // The shared VBO, then OpenGL.
        stats.cpu_ms.execute += watch_.lap();
    }

    void begin_frame(const Job& job) {
        const double traverse_ms = watch_.lap();
        if (job.settings.textures > max_textures) {
            fail("{} textures in a draw are more than this device's {}", job.settings.textures, max_textures);
        }
        static_cast<FrameCounts&>(stats) = {};
        stats.batches.clear();
        stats.shader_errors.clear();
        stats.uploaded_bytes = stats.table_bytes = stats.texture_bytes = 0;
        stats.cpu_ms = {.traverse = traverse_ms};
        Access::impl(job.images.atlases)->collect_finished();
        job.images.targets.follow_images(job.images.store());
        job.images.scenes.drop_orphans();
    }

    /// Draws the offscreen passes that are needed, and whose targets do not hold them already.
    void refresh_targets(const Job& job, PassSpan passes) {
        ImageStore& images = job.images.store();
        for (const std::shared_ptr<const Pass>& shared_pass : passes) {
            const Pass& pass = *shared_pass;
            if (!condition::hold(pass.conditions, condition::met_by(job.settings.batching))) {
                continue;
            }
            const Targets::Target* held = job.images.targets.find(pass.target.index, *images.at(pass.target).pixels);
            if (held == nullptr || held->mipmaps != job.settings.atlas.mipmaps ||
                !is_up_to_date(*held, shared_pass, images.journal())) {
                const FramebufferState restore{gl};
                const std::shared_ptr<Targets::Target> target = job.images.targets.bind(gl, images, pass.target);
                draw_pass(job, pass, target, {});
                mark_drawn(*target, pass.target, images);
                target->drawn_from = shared_pass;
                target->mipmaps = job.settings.atlas.mipmaps;
            }
        }
    }

    Executor executor_{gl};
    std::list<GpuImages> gpu_images_;
    const std::shared_ptr<const void> all_recordings_ = std::make_shared<char>();
    Traverser traverser_;
    DrawPlanner planner_;
    Stopwatch watch_;
};

Renderer::Renderer(GlLoader loader, Settings settings)
    : pipeline_{std::make_unique<Pipeline>(loader, std::move(settings))} {
    validate(pipeline_->settings);
}

Renderer::Renderer(Renderer&&) noexcept = default;
Renderer& Renderer::operator=(Renderer&&) noexcept = default;
Renderer::~Renderer() = default;

Settings& Renderer::settings() {
    return pipeline_->settings;
}

Atlases& Renderer::atlases(const Images& images) {
    return pipeline_->images_of(images).atlases;
}

const FrameStats& Renderer::render(const Scene& scene, const View& view, const Inspection& inspection) {
    return pipeline_->render(scene, view, inspection);
}

const FrameStats& Renderer::render(Canvas& canvas, const View& view, const Inspection& inspection) {
    const CanvasClearer clearer{canvas};
    return render(canvas.scene(), view, inspection);
}

const FrameStats& Renderer::render_to(Image target, Canvas& canvas, View view) {
    const CanvasClearer clearer{canvas};
    return render_to(target, canvas.scene(), std::move(view));
}

const FrameStats& Renderer::render_to(Image target, const Scene& scene, View view) {
    ImageStore& images = *Access::impl(scene.images());
    if (!scene.images().contains(target) || images.at(target).pixels->origin != Pixels::Origin::target) {
        fail("this image cannot be drawn into; make a target with add_target on the Images of the scene or canvas");
    }
    view.size = scene.images().size(target);
    const FramebufferState restore{pipeline_->gl};
    const std::shared_ptr<Targets::Target> drawn =
        pipeline_->images_of(scene.images()).targets.bind(pipeline_->gl, images, target);
    if (drawn->drawn_at == 0 && !images.at(target).pixels->patches.empty()) {
        // The bitmap that `Images::replace` gave the target is only on its page so far.
        Scene first_picture{scene.images()};
        first_picture.add_sprite(first_picture.root(), target);
        render(first_picture, {.size = view.size});
    }
    render(scene, view);
    mark_drawn(*drawn, target, images);
    return stats();
}

const FrameStats& Renderer::render(const Recording& frame, const Settings& settings, const Inspection& inspection) {
    if (!frame.current()) {
        fail("images were resized or removed since the frame was recorded; record it again");
    }
    return pipeline_->render(frame, settings, inspection);
}

Bitmap Renderer::snapshot(const Scene& scene, const View& view) {
    const Offscreen target{pipeline_->gl, view.size};
    render(scene, view);
    return read_pixels(view.size);
}

Bitmap Renderer::snapshot(const Recording& frame, const Settings& settings) {
    const Offscreen target{pipeline_->gl, frame.view().size};
    render(frame, settings);
    return read_pixels(frame.view().size);
}

Bitmap Renderer::read_pixels(glm::ivec2 size) {
    return batchwork::read_pixels(pipeline_->gl, size);
}

const FrameStats& Renderer::stats() const {
    return pipeline_->stats;
}

std::optional<double> Renderer::gpu_ms() const {
    return pipeline_->timer.ms();
}

const std::string& Renderer::device() const {
    return pipeline_->device;
}

void Renderer::set_restores_state(bool restores) {
    pipeline_->gl.restores_state = restores;
}

int Renderer::max_texture_size() const {
    return pipeline_->max_texture_size;
}

int Renderer::max_textures() const {
    return pipeline_->max_textures;
}

}  // namespace batchwork
