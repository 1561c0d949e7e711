#pragma once

#include <list>

#include "batchwork/atlases.hpp"
#include "gl/buffers/gpu_scene.hpp"

namespace batchwork {

/// All that a renderer holds for one set of images.
class GpuImages {
public:
    explicit GpuImages(const Images& images) : atlases{images} {}

    ImageStore& store();
    /// The textures of one layout, through all its versions. Those of the layout before it are kept too, so that a
    /// split view uploads nothing.
    PageTextures& textures_of(const Gl& gl, std::uint64_t layout_id, bool arrays);

    Atlases atlases;
    Targets targets;
    GpuScenes scenes;

private:
    struct GpuAtlas {
        std::uint64_t layout_id;
        bool arrays;
        PageTextures textures;
    };

    std::list<GpuAtlas> gpu_atlases_;  ///< The most recently drawn first.
};

/// Finds or adds the entry for these images, and drops the entries of images that nothing else holds.
GpuImages& gpu_images_of(std::list<GpuImages>& all, const Images& images);

}  // namespace batchwork
