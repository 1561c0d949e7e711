#include "gl/buffers/gpu_scene.hpp"

namespace batchwork {

GpuScene& GpuScenes::of(const std::shared_ptr<const void>& source) {
    constexpr std::uint64_t patience = 256;
    GpuScene& scene = scenes_[source];
    if (++scene.frames % patience == 0) {
        const auto unused = [&](const BufferRing& ring) { return ring.last_wanted + patience < scene.frames; };
        std::erase_if(scene.flushes, unused);
        std::erase_if(scene.retained, [&](const auto& ring) { return unused(ring.second); });
    }
    return scene;
}

void GpuScenes::drop_orphans() {
    // Looking less often among many scenes keeps the cost of a frame independent of their number.
    constexpr std::size_t checks_per_frame = 64;
    if (++frames_ * checks_per_frame >= scenes_.size()) {
        frames_ = 0;
        std::erase_if(scenes_, [](const auto& scene) { return scene.first.expired(); });
    }
}

}  // namespace batchwork
