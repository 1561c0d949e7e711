#pragma once

#include <map>
#include <memory>

#include "gl/buffers/buffer_ring.hpp"
#include "gl/textures/material_textures.hpp"

namespace batchwork {

/// What the device holds of one scene. Each offscreen picture has one too, and all recordings share one.
struct GpuScene {
    TableRing transforms;
    std::optional<MaterialTextures> materials;
    std::vector<BufferRing> flushes;               ///< The shared vertex buffer, for each flush of a frame.
    std::map<std::uint64_t, BufferRing> retained;  ///< By `RetainedGroup::id`.
    std::uint64_t frames = 0;
};

/// The device's copies of the scenes that show one set of images. Each lasts as long as its source.
class GpuScenes {
public:
    /// For a new frame of that source. Buffers that it has long left unused are dropped.
    GpuScene& of(const std::shared_ptr<const void>& source);
    /// Call this once in a frame.
    void drop_orphans();

private:
    std::map<std::weak_ptr<const void>, GpuScene, std::owner_less<>> scenes_;
    std::uint64_t frames_ = 0;
};

}  // namespace batchwork
