#include "batchwork/atlases.hpp"

#include <cmath>

#include "atlas/strategy/layout_cache.hpp"
#include "atlas/strategy/strategies.hpp"
#include "base/access.hpp"
#include "base/fail.hpp"
#include "batch/draw_planner.hpp"

namespace batchwork {
namespace {

void check_images(const Recording& recording, const LayoutCache& cache) {
    if (Access::impl(recording.images()) != cache.images()) {
        fail("the recording shows other Images than those of these Atlases");
    }
}

void check_current(const Recording& recording, const LayoutCache& cache) {
    check_images(recording, cache);
    if (!recording.current()) {
        fail("images were resized or removed since the frame was recorded; record it again");
    }
}

}  // namespace

struct Atlases::Scratch {
    DrawPlanner planner;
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
    check_images(frame, *impl_);
    if (!std::isfinite(weight) || weight <= 0) {
        fail("the weight of screen \"{}\" is {}; it must be above 0", screen, weight);
    }
    impl_->edit_learned_frames()[std::move(screen)] = {Access::impl(frame), weight};
}

std::vector<std::string> Atlases::learned() const {
    std::vector<std::string> names;
    for (const auto& [name, learned] : impl_->learned_frames()) {
        names.push_back(name);
    }
    return names;
}

void Atlases::forget() {
    impl_->edit_learned_frames().clear();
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
    check_current(frame, *impl_);
    const std::shared_ptr<const Layout> layout = impl_->layout(settings).layout;
    const Pass& pass = main_pass_of(frame, settings.batching);
    return scratch_->planner.plan(pass, settings, layout->images, layout->binding(settings.batching).map()).counts;
}

LayoutStats Atlases::describe(const Settings& settings) {
    return impl_->layout(settings).layout->describe(settings.batching);
}

std::size_t Atlases::resident_bytes(const Recording& frame, const Settings& settings) {
    check_current(frame, *impl_);
    return impl_->layout(settings).layout->resident_bytes(main_pass_of(frame, settings.batching).images,
                                                          settings.batching);
}

}  // namespace batchwork
