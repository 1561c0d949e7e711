#pragma once

#include <memory>
#include <vector>

#include "frame/frame.hpp"
#include "scene/content/content.hpp"

namespace batchwork {

class SceneGraph;

/// Shows a frame that was read from a capture. It hands on the quads as they were saved, so every mode plans them as
/// it planned the original.
class CapturedFrame : public Content {
public:
    /// `passes` own their quads, whose materials are numbered as the scene's, and the main pass is last. `viewport` is
    /// the part of its pixels that lies at the node's origin.
    CapturedFrame(SceneGraph& scene, std::vector<Pass> passes, Viewport viewport);

    void refresh(const Style& style) override;
    void collect(SpanCollector& collector, const GroupPlacement& placement, std::uint32_t slot) override;
    void add_bounds(const Transform& to_world, Aabb& bounds) override { bounds.add(to_world, {0, 0}, viewport_.size); }
    bool shows_at(glm::dvec2 local, Picking) override { return Box{{0, 0}, viewport_.size}.contains(local); }

private:
    SceneGraph& scene_;
    std::vector<Pass> passes_;
    PassList offscreen_;  ///< Made when first shown, once the scene has its materials.
    Viewport viewport_;
    ChangeJournal::Cursor read_at_ = ChangeJournal::now();
    bool outdated_ = false;  ///< An image was resized or removed, so the quads no longer fit. It then shows nothing.
};

}  // namespace batchwork
