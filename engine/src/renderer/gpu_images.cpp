#include "renderer/gpu_images.hpp"

#include <algorithm>

#include "atlas/strategy/layout_cache.hpp"
#include "base/access.hpp"

namespace batchwork {

ImageStore& GpuImages::store() {
    return *Access::impl(atlases)->images();
}

PageTextures& GpuImages::textures_of(const Gl& gl, std::uint64_t layout_id, bool arrays) {
    constexpr std::size_t most_atlases = 2;
    const auto found = std::ranges::find_if(
        gpu_atlases_, [&](const GpuAtlas& atlas) { return atlas.layout_id == layout_id && atlas.arrays == arrays; });
    if (found != gpu_atlases_.end()) {
        gpu_atlases_.splice(gpu_atlases_.begin(), gpu_atlases_, found);
    } else {
        if (gpu_atlases_.size() == most_atlases) {
            gpu_atlases_.pop_back();
        }
        gpu_atlases_.push_front({layout_id, arrays, PageTextures{gl}});
    }
    return gpu_atlases_.front().textures;
}

GpuImages& gpu_images_of(std::list<GpuImages>& all, const Images& images) {
    all.remove_if([](GpuImages& entry) { return Access::impl(entry.atlases)->images().use_count() == 1; });
    const auto found =
        std::ranges::find_if(all, [&](GpuImages& entry) { return &entry.store() == Access::impl(images).get(); });
    return found != all.end() ? *found : all.emplace_back(images);
}

}  // namespace batchwork
