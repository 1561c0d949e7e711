#include "analysis/explain/setup.hpp"

#include "atlas/strategy/layout_cache.hpp"
#include "base/access.hpp"
#include "base/fail.hpp"

namespace batchwork::analysis {

Setup::Setup(const Settings& chosen, Atlases& atlases)
    : settings{chosen}, layout{Access::impl(atlases)->layout(chosen).layout} {}

void check_recording(const Recording& frame, Atlases& atlases) {
    if (Access::impl(frame.images()) != Access::impl(atlases)->images()) {
        fail("the recording shows other Images than those of these Atlases");
    }
    if (!frame.current()) {
        fail("an image was replaced or removed since the frame was recorded; record it again");
    }
}

}  // namespace batchwork::analysis
