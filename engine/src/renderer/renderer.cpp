#include "batchwork/renderer.hpp"

#include <algorithm>
#include <list>

#include "batch/frame_planner.hpp"
#include "core/fail.hpp"
#include "core/recorded_frame.hpp"
#include "core/stopwatch.hpp"
#include "gl/executor.hpp"
#include "gl/offscreen.hpp"
#include "planner/layout_cache.hpp"
#include "planner/strategies.hpp"
#include "scene/traversal.hpp"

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
};

/// The layout in use and the one before it, so that a split view uploads nothing.
constexpr std::size_t most_residences = 2;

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
        image_sets.remove_if([](ImageSet& set) { return set.atlases.cache().images().use_count() == 1; });
        const auto found = std::ranges::find(
            image_sets, images.store(), [](ImageSet & set) -> const auto& { return set.atlases.cache().images(); });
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
        ImageSet& set = set_of(images);
        set.atlases.cache().take_in();
        const auto [layout, lineage] = set.atlases.cache().layout(wanted);
        const Binding& binding = layout->binding(wanted.batching);
        set_rules(rules, wanted, layout->images, binding.map());
        const DrawPlan& plan = planner.plan(frame, binding.map(), rules);

        static_cast<FrameCounts&>(stats) = plan.counts;
        stats.batches.resize(plan.batches.size());
        std::ranges::transform(plan.batches, stats.batches.begin(), [](const Batch& batch) {
            return BatchStats{batch.count, batch.reason};
        });
        stats.table_bytes = stats.texture_bytes = 0;
        stats.cpu_ms = {.traverse = traverse_ms, .plan = watch.lap()};
        PageTextures& textures = textures_of(set, lineage, &binding == &layout->arrays);
        executor.execute({frame, plan, rules, layout, textures, view.background, inspection}, stats);
        stats.cpu_ms.execute = watch.lap() - stats.cpu_ms.emit;
        return stats;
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
    const Frame& frame = parts_->traversal.run(scene.graph(), view);
    return parts_->draw(frame, scene.images(), view, parts_->settings, inspection, watch);
}

const FrameStats& Renderer::render(const Recording& frame, const Settings& settings, const Inspection& inspection) {
    if (!frame.current()) {
        fail("images were resized or removed since the frame was recorded; record it again");
    }
    Stopwatch watch;
    return parts_->draw(frame.data()->frame, frame.images(), frame.view(), settings, inspection, watch);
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
