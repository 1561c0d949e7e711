#pragma once

#include <glm/mat2x2.hpp>
#include <vector>

#include "batchwork/view.hpp"
#include "core/frame.hpp"
#include "scene/scene_graph.hpp"

namespace batchwork {

/// Turns scenes into frames. It keeps its memory, so a warmed-up frame allocates nothing.
class Traversal {
public:
    /// Settles the scene's edits first. The frame lasts until the next call, or until the scene is edited.
    const Frame& run(SceneGraph& scene, const View& view);

private:
    /// In double precision, so that the camera is subtracted before anything is rounded.
    struct Transform {
        glm::dmat2 axes;
        glm::dvec2 origin;
    };

    void place_spaces(const SceneGraph& scene, const View& view);
    void cull(const SceneGraph& scene);

    std::vector<Transform> transforms_;
    Frame frame_;
};

}  // namespace batchwork
