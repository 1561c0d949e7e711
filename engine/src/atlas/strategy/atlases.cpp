#include "batchwork/atlases.hpp"

#include <cmath>

#include "atlas/strategy/layout_cache.hpp"
#include "atlas/strategy/strategies.hpp"
#include "base/access.hpp"
#include "base/fail.hpp"
#include "batch/frame_planner.hpp"

namespace batchwork {
namespace {

const RecordedFrame& frame_of(const Recording& recording, const LayoutCache& cache) {
    if (Access::impl(recording.images()) != cache.images()) {
        fail("the recording shows other Images than those of these Atlases");
    }
    return *recording.plain();
}

}  // namespace

struct Atlases::Scratch {
    FramePlanner planner;
    BatchRules rules;
};

Atlases::Atlases(const Images& images)
    : impl_{std::make_unique<LayoutCache>(Access::impl(images))}, scratch_{std::make_unique<Scratch>()} {}
Atlases::Atlases(Atlases&&) noexcept = default;
Atlases& Atlases::operator=(Atlases&&) noexcept = default;
Atlases::~Atlases() = default;

const std::vector<Strategy>& Atlases::strategies() {
    return impl_->strategies();
}

void Atlases::name_strategies(std::vector<Strategy> named) {
    impl_->name_strategies(std::move(named));
}

void Atlases::learn(std::string screen, const Recording& frame, double weight) {
    frame_of(frame, *impl_);
    if (!std::isfinite(weight) || weight <= 0) {
        fail("the weight of screen \"{}\" is {}; it must be above 0", screen, weight);
    }
    impl_->revise_lessons()[std::move(screen)] = {frame.plain(), weight};
}

std::vector<std::string> Atlases::learned() const {
    std::vector<std::string> names;
    for (const auto& [name, lesson] : impl_->lessons()) {
        names.push_back(name);
    }
    return names;
}

void Atlases::forget() {
    impl_->revise_lessons().clear();
}

void Atlases::keep(Plan plan) {
    impl_->keep(std::move(plan));
}

bool Atlases::prepare(const Settings& settings) {
    return impl_->prepare(settings);
}

void Atlases::settle() {
    impl_->settle();
}

FrameCounts Atlases::count(const Recording& frame, const Settings& settings) {
    const std::shared_ptr<const Layout> layout = impl_->layout(settings).layout;
    const TextureMap textures = layout->binding(settings.batching).map();
    set_rules(scratch_->rules, settings, layout->images, textures);
    return scratch_->planner.plan(frame_of(frame, *impl_).under(settings.batching).frame, textures, scratch_->rules)
        .counts;
}

LayoutStats Atlases::describe(const Settings& settings) {
    return impl_->layout(settings).layout->describe(settings.batching);
}

std::size_t Atlases::resident_bytes(const Recording& frame, const Settings& settings) {
    return impl_->layout(settings).layout->resident_bytes(frame_of(frame, *impl_).under(settings.batching).images,
                                                          settings.batching);
}

}  // namespace batchwork
