#include "gl/buffers/gpu_scene.hpp"

namespace batchwork {

SceneCopy& SceneCopies::of(const Gl& gl, const void* source) {
    constexpr std::uint64_t patience = 256;
    SceneCopy& copy = copies_.try_emplace(source, gl).first->second;
    copy.last_wanted = ++frames_;
    if (frames_ % patience == 0) {
        // The more scenes take turns, the longer each waits for its own.
        const std::uint64_t age =
            std::max<std::uint64_t>(patience, std::min<std::size_t>(2 * copies_.size(), 4 * patience));
        std::erase_if(copies_, [&](const auto& other) { return other.second.last_wanted + age < frames_; });
    }
    if (++copy.frames % patience == 0) {
        const auto unused = [&](const BufferRing& ring) { return ring.last_wanted + patience < copy.frames; };
        std::erase_if(copy.flushes, unused);
        std::erase_if(copy.keeps, [&](const auto& keep) { return unused(keep.second); });
    }
    return copy;
}

}  // namespace batchwork
