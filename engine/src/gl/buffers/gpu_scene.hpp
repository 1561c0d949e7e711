#pragma once

#include <map>

#include "gl/buffers/buffer_ring.hpp"
#include "gl/textures/material_textures.hpp"

namespace batchwork {

/// What the device holds of one scene. So does each picture, and all recordings count as one.
struct SceneCopy {
    explicit SceneCopy(const Gl& gl) : spaces{gl} {}

    Table spaces;
    std::optional<MaterialTextures> materials;
    std::vector<BufferRing> flushes;  ///< The shared vertex buffer, for each flush of a frame.
    std::map<std::uint64_t, BufferRing> keeps;
    std::uint64_t frames = 0;
    std::uint64_t last_wanted = 0;
};

/// The copies of the scenes that show one set of images. What is long out of use is dropped.
class SceneCopies {
public:
    /// For a new frame of that scene.
    SceneCopy& of(const Gl& gl, const void* source);

private:
    std::map<const void*, SceneCopy> copies_;
    std::uint64_t frames_ = 0;
};

}  // namespace batchwork
