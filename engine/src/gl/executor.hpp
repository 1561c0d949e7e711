#pragma once

#include "batch/draw_plan.hpp"
#include "batchwork/renderer.hpp"
#include "gl/buffers/gpu_scene.hpp"
#include "gl/gpu_timer.hpp"
#include "gl/programs.hpp"

namespace batchwork {

/// A planned pass, and all that it is drawn with.
struct Submission {
    const Pass& pass;
    const DrawPlan& plan;
    std::span<const std::shared_ptr<const Pass>>
        offscreen_passes;  ///< Drawn already. The pass may show their pictures.
    const std::shared_ptr<const Layout>& layout;
    const ImageStore& images;
    PageTextures& textures;
    const Targets& targets;
    GpuScene& gpu_scene;
    const Inspection& inspection;
};

/// Gives plans to OpenGL. It fills the shared VBO, and makes one draw call for each batch, with only the state changes
/// that the plan lists.
class Executor {
public:
    explicit Executor(const Gl& gl) : gl_{gl}, fences_{gl}, programs_{gl}, timer_{gl} {}

    /// Adds its uploads and times to `stats`.
    void execute(const Submission& submission, FrameStats& stats);
    std::optional<double> gpu_ms() const { return timer_.ms(); }

private:
    class Execution;

    const Gl& gl_;
    GLuint fragment_samplers_ = get_integer(gl_, GL_MAX_TEXTURE_IMAGE_UNITS);
    Fences fences_;
    Programs programs_;
    GpuTimer timer_;
    std::vector<QuadSpan> flush_;
    std::vector<BufferWrite> writes_;
    std::vector<QuadBuffer*> retained_buffers_;  ///< By `DrawPlan::retained`, once loaded.
};

}  // namespace batchwork
