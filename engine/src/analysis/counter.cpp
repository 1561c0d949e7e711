#include "analysis/counter.hpp"

#include "core/fail.hpp"
#include "planner/layout_cache.hpp"
#include "planner/strategies.hpp"

namespace batchwork::analysis {

Setup::Setup(const Settings& chosen, Atlases& atlases)
    : settings{chosen}, layout{atlases.cache().layout(chosen).layout} {}

void check_recording(const Recording& frame, Atlases& atlases) {
    if (frame.images().store() != atlases.cache().images()) {
        fail("the recording shows other Images than those of these Atlases");
    }
    if (!frame.current()) {
        fail("an image was replaced or removed since the frame was recorded; record it again");
    }
}

const DrawPlan& Counter::plan(const Frame& frame, const Setup& setup, const TextureMap& textures,
                              std::span<const PixelBox> boxes) {
    set_rules(rules_, setup.settings, setup.layout->images, textures);
    return planner_.plan(frame, textures, rules_, boxes);
}

}  // namespace batchwork::analysis
