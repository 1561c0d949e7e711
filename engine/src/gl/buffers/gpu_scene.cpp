#include "gl/buffers/gpu_scene.hpp"

namespace batchwork {

GpuScene& GpuScenes::of(const Gl& gl, const void* source) {
    constexpr std::uint64_t patience = 256;
    GpuScene& scene = scenes_.try_emplace(source, gl).first->second;
    scene.last_wanted = ++frames_;
    if (frames_ % patience == 0) {
        // The more scenes take turns, the longer each waits for its own.
        const std::uint64_t age =
            std::max<std::uint64_t>(patience, std::min<std::size_t>(2 * scenes_.size(), 4 * patience));
        std::erase_if(scenes_, [&](const auto& other) { return other.second.last_wanted + age < frames_; });
    }
    if (++scene.frames % patience == 0) {
        const auto unused = [&](const BufferRing& ring) { return ring.last_wanted + patience < scene.frames; };
        std::erase_if(scene.flushes, unused);
        std::erase_if(scene.retained, [&](const auto& ring) { return unused(ring.second); });
    }
    return scene;
}

}  // namespace batchwork
