#include "gl/executor.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <glm/vec3.hpp>

#include "core/stopwatch.hpp"
#include "gl/host_state.hpp"

namespace batchwork {
namespace {

using Paint = Inspection::Paint;

/// Source and destination factors for colour, then for alpha; by `Blend`.
constexpr std::array<std::array<GLenum, 4>, look::blend_count> blend_factors{{
    {GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
    {GL_ONE, GL_ONE, GL_ZERO, GL_ONE},
    {GL_DST_COLOR, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE},
    {GL_ONE, GL_ONE_MINUS_SRC_COLOR, GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
}};

/// Red is full after 4 layers, green after 10 and blue after 21.
constexpr glm::vec3 heat_of_a_layer = glm::vec3{64, 26, 12} / 255.0F;
constexpr float batch_wash = 0.6F;

glm::vec4 fractions_of(Color color) {
    return glm::vec4{color.r, color.g, color.b, color.a} / 255.0F;
}

}  // namespace

void Executor::execute(const Submission& submission, FrameStats& stats) {
    const DrawPlan& plan = submission.plan;
    const Inspection& inspection = submission.inspection;
    const glm::ivec2 size = submission.frame.size;
    // Few variants, so that a frame seldom waits for a compiler.
    const GLuint slots = std::min(std::bit_ceil(plan.most_textures), submission.rules.slots);
    const DrawState state{gl_, slots};
    if (inspection.time_gpu) {
        timer_.begin();
    }
    gl_.Viewport(0, 0, size.x, size.y);
    clear(submission);
    if (!plan.batches.empty()) {
        const Binding& binding = submission.layout->binding(submission.rules.switches);
        submission.textures.update(submission.layout, binding, plan.textures, stats);
        if (inspection.from_x > 0) {
            gl_.Enable(GL_SCISSOR_TEST);
        }
        stats.table_bytes += spaces_.update(std::as_bytes(std::span{submission.frame.spaces}));
        spaces_.bind(unit::spaces);
        const Program& program =
            programs_.use({binding.layered, binding.guarded, inspection.paint != Paint::picture, slots});
        gl_.Uniform2f(program.pixel_to_clip, 2.0F / size.x, -2.0F / size.y);
        draw_batches(submission, program, stats);
    }
    timer_.end();
}

void Executor::clear(const Submission& submission) const {
    const glm::ivec2 size = submission.frame.size;
    const int from_x = std::clamp(submission.inspection.from_x, 0, size.x);
    const std::optional<Color> background =
        submission.inspection.paint == Paint::overdraw ? Color{0, 0, 0} : submission.background;
    gl_.Scissor(from_x, 0, size.x - from_x, size.y);
    if (background) {
        const glm::vec4 color = fractions_of(*background);
        gl_.ClearColor(color.r * color.a, color.g * color.a, color.b * color.a, color.a);
        gl_.Enable(GL_SCISSOR_TEST);
        gl_.Clear(GL_COLOR_BUFFER_BIT);
        gl_.Disable(GL_SCISSOR_TEST);
    }
}

void Executor::draw_batches(const Submission& submission, const Program& program, FrameStats& stats) {
    const DrawPlan& plan = submission.plan;
    const std::size_t count = std::min(plan.batches.size(), submission.inspection.draws);
    for (std::size_t next = 0; next < count;) {
        // A batch that does not fit behind the others waits for the next flush, whole.
        const std::uint32_t first = plan.batches[next].first;
        const auto quads_through = [&](std::size_t batch) {
            return plan.batches[batch].first + plan.batches[batch].count - first;
        };
        std::size_t end = next + 1;
        while (end < count && quads_through(end) <= submission.rules.capacity) {
            ++end;
        }
        QuadColumns& columns = stream_.map();
        Stopwatch watch;
        emit(*submission.frame.quads, plan.rows.subspan(first, quads_through(end - 1)), columns);
        stats.cpu_ms.emit += watch.lap();
        stream_.unmap();
        for (; next < end; ++next) {
            set_state(submission, program, next);
            stream_.draw(plan.batches[next].first - first, plan.batches[next].count);
        }
        stream_.flush();
    }
}

void Executor::set_state(const Submission& submission, const Program& program, std::size_t batch_index) const {
    const Batch& batch = submission.plan.batches[batch_index];
    const std::span<const std::uint32_t> textures = submission.plan.textures_of(batch);
    const Paint paint = submission.inspection.paint;
    for (std::uint32_t binds = batch.binds; binds != 0; binds &= binds - 1) {
        const int slot = std::countr_zero(binds);
        gl_.ActiveTexture(GL_TEXTURE0 + unit::first_page + slot);
        gl_.BindTexture(GL_TEXTURE_2D_ARRAY, submission.textures.name(textures[slot]));
    }
    if (program.slot_textures >= 0) {
        std::array<GLfloat, limits::textures_per_draw> numbers;
        std::fill(std::ranges::copy(textures, numbers.begin()).out, numbers.end(), -1.0F);
        gl_.Uniform1fv(program.slot_textures, static_cast<GLsizei>(submission.rules.slots), numbers.data());
    }
    if (batch.sets_blend) {
        const auto& factors =
            blend_factors[static_cast<std::size_t>(paint == Paint::overdraw ? Blend::add : batch.blend)];
        gl_.BlendFuncSeparate(factors[0], factors[1], factors[2], factors[3]);
    }
    if (paint != Paint::picture) {
        const glm::vec4 wash = paint == Paint::overdraw
                                   ? glm::vec4{heat_of_a_layer, 1}
                                   : glm::vec4{glm::vec3{fractions_of(batch_color(batch_index))}, batch_wash};
        gl_.Uniform4fv(program.wash, 1, &wash.x);
    }
}

Color batch_color(std::size_t batch) {
    // Hues a golden angle apart keep neighbours distinct however many there are.
    const double hue = 6 * std::fmod(0.58 + 0.381966 * static_cast<double>(batch), 1.0);
    const auto channel = [&](double shift) {
        return static_cast<std::uint8_t>(60 +
                                         195 * std::clamp(std::abs(std::fmod(hue + shift, 6.0) - 3) - 1, 0.0, 1.0));
    };
    return {channel(0), channel(4), channel(2)};
}

}  // namespace batchwork
