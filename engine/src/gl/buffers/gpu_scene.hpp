#pragma once

#include <map>

#include "gl/buffers/buffer_ring.hpp"
#include "gl/textures/material_textures.hpp"

namespace batchwork {

/// What the device holds of one scene. Each offscreen picture has one too, and all recordings share one.
struct GpuScene {
    explicit GpuScene(const Gl& gl) : transforms{gl} {}

    Table transforms;
    std::optional<MaterialTextures> materials;
    std::vector<BufferRing> flushes;               ///< The shared vertex buffer, for each flush of a frame.
    std::map<std::uint64_t, BufferRing> retained;  ///< By `RetainedGroup::id`.
    std::uint64_t frames = 0;
    std::uint64_t last_wanted = 0;
};

/// The device's copies of the scenes that show one set of images. What is long out of use is dropped.
class GpuScenes {
public:
    /// For a new frame of that scene.
    GpuScene& of(const Gl& gl, const void* source);

private:
    std::map<const void*, GpuScene> scenes_;
    std::uint64_t frames_ = 0;
};

}  // namespace batchwork
