#pragma once

#include "batch/draw_plan.hpp"
#include "batchwork/renderer.hpp"
#include "gl/buffers/gpu_scene.hpp"
#include "gl/programs.hpp"

namespace batchwork {

/// A planned pass, and all that it is drawn with.
struct Submission {
    const Pass& pass;
    const DrawPlan& plan;
    AtlasSource atlas;
    PageTextures& textures;
    GpuScene& gpu_scene;
    const Inspection& inspection;
};

/// Gives plans to OpenGL. It fills the shared VBO, and makes one draw call for each batch, with only the state changes
/// that the plan lists.
class Executor {
public:
    explicit Executor(const Gl& gl) : gl_{gl}, fences_{gl}, programs_{gl} {}

    /// Adds its uploads and times to `stats`.
    void execute(const Submission& submission, FrameStats& stats);
    /// Call this after the last pass of a frame.
    void end_frame() { fences_.end_frame(); }

private:
    class Execution;

    const Gl& gl_;
    Fences fences_;
    Programs programs_;
    /// For samplers that a draw does not read. Some drivers complain if one has no texture.
    std::optional<ArrayTexture> placeholder_;
    std::vector<QuadSpan> flush_;
    UploadScratch scratch_;
    std::vector<QuadBuffer*> retained_buffers_;  ///< By `DrawPlan::retained`, once loaded.
};

}  // namespace batchwork
