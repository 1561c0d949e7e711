#pragma once

#include "atlas/layout.hpp"
#include "batch/draw_plan.hpp"
#include "batchwork/renderer.hpp"
#include "core/frame.hpp"
#include "gl/gpu_timer.hpp"
#include "gl/page_textures.hpp"
#include "gl/programs.hpp"
#include "gl/quad_stream.hpp"
#include "gl/table.hpp"

namespace batchwork {

/// A planned frame, and all that it is drawn with.
struct Submission {
    const Frame& frame;
    const DrawPlan& plan;
    const BatchRules& rules;
    const std::shared_ptr<const Layout>& layout;
    PageTextures& textures;
    std::optional<Color> background;
    const Inspection& inspection;
};

/// Gives plans to OpenGL: one draw call for each batch, and only the state changes that the plan lists.
class Executor {
public:
    explicit Executor(const Gl& gl) : gl_{gl}, stream_{gl}, programs_{gl}, spaces_{gl}, timer_{gl} {}

    /// Adds its uploads and times to `stats`.
    void execute(const Submission& submission, FrameStats& stats);

    std::optional<double> gpu_ms() const { return timer_.ms(); }

private:
    void clear(const Submission& submission) const;
    void draw_batches(const Submission& submission, const Program& program, FrameStats& stats);
    void set_state(const Submission& submission, const Program& program, std::size_t batch_index) const;

    const Gl& gl_;
    QuadStream stream_;
    Programs programs_;
    Table spaces_;
    GpuTimer timer_;
};

}  // namespace batchwork
