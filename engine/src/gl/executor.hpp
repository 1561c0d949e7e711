#pragma once

#include "batch/draw_plan.hpp"
#include "batchwork/renderer.hpp"
#include "gl/buffers/gpu_scene.hpp"
#include "gl/gpu_timer.hpp"
#include "gl/programs.hpp"

namespace batchwork {

/// A planned frame, and all that it is drawn with.
struct Submission {
    const Frame& frame;
    const DrawPlan& plan;
    const BatchRules& rules;
    const std::shared_ptr<const Layout>& layout;
    const ImageStore& images;
    PageTextures& textures;
    const Targets& targets;
    SceneCopy& copy;
    const View& view;
    const Inspection& inspection;
};

/// Gives plans to OpenGL: one draw call for each batch, and only the state changes that the plan lists.
class Executor {
public:
    explicit Executor(const Gl& gl) : gl_{gl}, fences_{gl}, programs_{gl}, timer_{gl} {}

    /// Adds its uploads and times to `stats`.
    void execute(const Submission& submission, FrameStats& stats);
    std::optional<double> gpu_ms() const { return timer_.ms(); }

private:
    class Pass;

    const Gl& gl_;
    GLuint fragment_samplers_ = get_integer(gl_, GL_MAX_TEXTURE_IMAGE_UNITS);
    Fences fences_;
    Programs programs_;
    GpuTimer timer_;
    std::vector<Piece> flush_;
    std::vector<Write> writes_;
    std::vector<QuadBuffer*> keep_buffers_;
};

}  // namespace batchwork
