#include "gl/executor.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <utility>

#include "base/containers/bits.hpp"
#include "base/stopwatch.hpp"
#include "base/transform.hpp"
#include "gl/host_state.hpp"

namespace batchwork {
namespace {

using Paint = Inspection::Paint;

/// Source and destination factors for colour, then for alpha; by `Blend`.
constexpr std::array<std::array<GLenum, 4>, quad_flags::blend_count> blend_factors{{
    {GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
    {GL_ONE, GL_ONE, GL_ZERO, GL_ONE},
    {GL_DST_COLOR, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE},
    {GL_ONE, GL_ONE_MINUS_SRC_COLOR, GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
}};

/// Red is full after 4 layers, green after 10 and blue after 21.
constexpr glm::vec3 heat_of_a_layer = glm::vec3{64, 26, 12} / 255.0F;
constexpr float batch_wash = 0.6F;

/// Whether any quad's colour may differ from white. An additive quad's does, because its alpha is set to 0.
bool is_tinted(const Pass& pass, const DrawPlan& plan) {
    return std::ranges::any_of(plan.spans, [&](const QuadSpan& span) {
        const QuadBlock::Summary& summary = span.block->summary;
        return summary.tinted || (summary.any_flags & static_cast<std::uint32_t>(Blend::add)) != 0 ||
               pass.transforms[span.transform].color != glm::vec4{1};
    });
}

}  // namespace

/// One plan on its way to the device.
class Executor::Execution {
public:
    Execution(Executor& executor, const Submission& submission, FrameStats& stats)
        : executor_{executor},
          gl_{executor.gl_},
          job_{submission},
          pass_{submission.pass},
          plan_{submission.plan},
          gpu_{submission.gpu_scene},
          stats_{stats},
          // Few variants, so that a frame seldom waits for a compiler.
          slots_{std::min(std::bit_ceil(plan_.most_textures), plan_.rules.slots)},
          state_{gl_, slots_, pass_.materials != nullptr} {}

    /// Call this before `clear`, because the pass may show the target that it is drawn into.
    void upload_tables() {
        if (!executor_.placeholder_) {
            TextureTransfer transfer{gl_, 0, 0};
            executor_.placeholder_.emplace(transfer, glm::ivec2{1}, 1, 0)
                .write(transfer, 0, {{0, 0}, {1, 1}}, &transparent);
        }
        job_.textures.update(job_.atlas, plan_.textures, stats_);
        stats_.table_bytes += gpu_.transforms.load(gl_, executor_.fences_, std::as_bytes(std::span{pass_.transforms}));
        if (pass_.materials) {
            if (!gpu_.materials) {
                gpu_.materials.emplace(gl_, job_.atlas.images);
            }
            gpu_.materials->update(*pass_.materials, job_.atlas.images, job_.atlas.targets, executor_.fences_, stats_);
        }
    }

    void clear() const {
        gl_.Viewport(0, 0, pass_.size.x, pass_.size.y);
        const glm::ivec2 end = pass_.viewport.at + pass_.viewport.size;
        if (pass_.bars) {
            for (const glm::ivec4 bar : {glm::ivec4{0, 0, pass_.size.x, pass_.viewport.at.y},
                                         {0, end.y, pass_.size},
                                         {0, 0, pass_.viewport.at.x, pass_.size.y},
                                         {end.x, 0, pass_.size}}) {
                fill(bar, *pass_.bars);
            }
        }
        if (const std::optional<Color> background =
                job_.inspection.paint == Paint::overdraw ? Color{0, 0, 0} : pass_.background) {
            fill(viewport(), *background);
        }
        gl_.Disable(GL_SCISSOR_TEST);
    }

    void draw() {
        bind_tables();
        executor_.retained_buffers_.assign(plan_.retained.size(), nullptr);
        for (const RetainedGroup& group : pass_.retained) {  // A group that is out of view keeps its buffer.
            if (const auto ring = gpu_.retained.find(group.id); ring != gpu_.retained.end()) {
                ring->second.last_wanted = gpu_.frames;
            }
        }
        const std::size_t count = std::min(plan_.batches.size(), job_.inspection.draws);
        SpanCursor cursor{plan_.spans};
        for (std::size_t first = 0, flush = 0; first < count; ++flush) {
            // A batch that does not fit in the shared VBO behind the others waits for the next flush, whole.
            executor_.flush_.clear();
            std::size_t end = first;
            for (std::uint32_t quads = 0; end < count; ++end) {
                const Batch& batch = plan_.batches[end];
                const bool is_shared = batch.retained == no_index;
                quads += is_shared ? batch.count : 0;
                if (quads > plan_.rules.capacity) {
                    break;
                }
                cursor.take(batch.count, [&](const QuadSpan& span) {
                    if (is_shared) {
                        executor_.flush_.push_back(span);
                    }
                });
            }
            draw_flush(flush, std::exchange(first, end), end);
        }
        call_back_before(count);
    }

private:
    /// Left, top, right and bottom.
    glm::ivec4 viewport() const { return {pass_.viewport.at, pass_.viewport.at + pass_.viewport.size}; }

    /// Returns whether any pixel is left.
    bool scissor(glm::ivec4 area) const {
        const int left = std::max(area.x, job_.inspection.from_x);
        gl_.Enable(GL_SCISSOR_TEST);
        gl_.Scissor(left, pass_.size.y - area.w, std::max(area.z - left, 0), std::max(area.w - area.y, 0));
        return area.z > left && area.w > area.y;
    }

    void fill(glm::ivec4 area, Color with) const {
        if (scissor(area)) {
            const glm::vec4 color = normalized_color(with);
            gl_.ClearColor(color.r * color.a, color.g * color.a, color.b * color.a, color.a);
            gl_.Clear(GL_COLOR_BUFFER_BIT);
        }
    }

    void bind_tables() {
        job_.textures.bind_regions(unit::regions);
        gpu_.transforms.bind(unit::transforms);
        if (pass_.materials) {
            gpu_.materials->bind(executor_.placeholder_->name());
        }
        filled_slots_ = 0;
        if (job_.inspection.from_x > 0 || pass_.viewport.size != pass_.size) {
            scissor(viewport());
        }
    }

    QuadBuffer& load(BufferRing& ring, const Upload& upload) {
        Stopwatch watch;
        const auto [buffer, bytes] = ring.load(gl_, executor_.fences_, upload, pass_.viewport, executor_.scratch_);
        ring.last_wanted = gpu_.frames;
        stats_.uploaded_bytes += bytes;
        stats_.cpu_ms.emit += watch.lap();
        bound_ = nullptr;
        return *buffer;
    }

    Upload upload_of(const DrawPlan::Retained& group) const {
        const auto spans = std::span{plan_.retained_spans}.subspan(group.first_span, group.end_span - group.first_span);
        return {.spans = spans,
                .first_transform = spans.front().transform,
                .is_static = pass_.retained[group.group].kind != RetainedGroup::Kind::instances};
    }

    QuadBuffer& retained_buffer(std::uint32_t index) {
        QuadBuffer*& buffer = executor_.retained_buffers_[index];
        if (buffer == nullptr) {
            const DrawPlan::Retained& group = plan_.retained[index];
            buffer = &load(gpu_.retained[pass_.retained[group.group].id], upload_of(group));
        }
        return *buffer;
    }

    /// Fills the shared VBO once, and draws the batches from `first` up to `end`.
    void draw_flush(std::size_t flush, std::size_t first, std::size_t end) {
        QuadBuffer* shared = nullptr;
        if (!executor_.flush_.empty()) {
            gpu_.flushes.resize(std::max(gpu_.flushes.size(), flush + 1));
            shared = &load(gpu_.flushes[flush], {executor_.flush_, 0, !plan_.rules.switches.skip_unchanged});
        }
        std::uint32_t next_shared = 0;
        for (std::size_t index = first; index < end; ++index) {
            const Batch& batch = plan_.batches[index];
            call_back_before(index);
            const bool is_shared = batch.retained == no_index;
            QuadBuffer& buffer = is_shared ? *shared : retained_buffer(batch.retained);
            set_state(index);
            if (std::exchange(bound_, &buffer) != &buffer || batch.sets_shader) {
                buffer.bind();
                gl_.Uniform1ui(program_->first_transform,
                               is_shared ? 0 : upload_of(plan_.retained[batch.retained]).first_transform);
            }
            buffer.draw(is_shared ? std::exchange(next_shared, next_shared + batch.count) : batch.first_in_group,
                        batch.count, (batch.features & feature::uv_rects) != 0);
        }
    }

    void use_program(const Batch& batch) {
        static const std::shared_ptr<const ShaderSource> plain;
        const Binding& binding = job_.atlas.binding;
        const ShaderVariant variant{
            .layered = binding.layered,
            .clamps_in_shader = binding.clamps_in_shader,
            .inspects = job_.inspection.paint != Paint::picture,
            .slots = std::min(slots_, plan_.rules.slots_with(batch.shader)),
            .features = static_cast<Features>(batch.features | (tinted_ ? feature::tints : 0)),
            .rotated_clips = plan_.rules.rotated_clips && (batch.features & feature::clips) != 0,
            .mipmaps = plan_.rules.mipmaps};
        program_slots_ = variant.slots;
        program_ = &executor_.programs_.use(variant, batch.shader == 0 ? plain : pass_.materials->shaders[batch.shader],
                                            stats_.shader_errors);
        gl_.Uniform2f(program_->pixel_to_clip, 2.0F / pass_.size.x, -2.0F / pass_.size.y);
        if (batch.shader != 0) {
            gl_.Uniform1i(program_->value_stride, static_cast<GLint>(pass_.materials->stride));
        }
    }

    void set_state(std::size_t index) {
        const Batch& batch = plan_.batches[index];
        const std::span<const std::uint32_t> textures = plan_.textures_of(batch);
        const Paint paint = job_.inspection.paint;
        if (batch.sets_shader) {
            use_program(batch);
        }
        const std::uint32_t empty_slots = static_cast<std::uint32_t>(bit_range(0, program_slots_)) & ~filled_slots_;
        for_each_bit(batch.binds | empty_slots, [&](std::uint32_t slot) {
            gl_.ActiveTexture(GL_TEXTURE0 + unit::first_page + slot);
            gl_.BindTexture(GL_TEXTURE_2D_ARRAY, slot < textures.size() ? job_.textures.name(textures[slot])
                                                                        : executor_.placeholder_->name());
        });
        filled_slots_ |= empty_slots;
        if (program_->slot_textures >= 0) {
            std::array<GLfloat, limits::textures_per_draw> numbers;
            std::fill(std::ranges::copy(textures, numbers.begin()).out, numbers.end(), -1.0F);
            gl_.Uniform1fv(program_->slot_textures, static_cast<GLsizei>(program_slots_), numbers.data());
        }
        if (batch.sets_blend) {
            set_blend(paint == Paint::overdraw ? Blend::add : batch.blend);
        }
        if (paint != Paint::picture) {
            const glm::vec4 wash = paint == Paint::overdraw
                                       ? glm::vec4{heat_of_a_layer, 1}
                                       : glm::vec4{glm::vec3{normalized_color(batch_color(index))}, batch_wash};
            gl_.Uniform4fv(program_->wash, 1, &wash.x);
        }
    }

    void set_blend(Blend blend) const {
        const auto& factors = blend_factors[static_cast<std::size_t>(blend)];
        gl_.BlendFuncSeparate(factors[0], factors[1], factors[2], factors[3]);
    }

    void call_back_before(std::size_t batch) {
        for (; next_call_ < plan_.calls.size() && plan_.calls[next_call_].before == batch; ++next_call_) {
            const GroupTransform& transform = pass_.transforms[plan_.calls[next_call_].transform];
            const glm::mat3 to_clip{2.0F / pass_.size.x, 0, 0, 0, -2.0F / pass_.size.y, 0, -1, 1, 1};
            const glm::mat3 to_pixel{transform.axes.x,   transform.axes.y,   0, transform.axes.z, transform.axes.w, 0,
                                     transform.origin.x, transform.origin.y, 1};
            gl_.BindVertexArray(0);
            set_blend(Blend::normal);
            scissor(glm::clamp(transform.clip, glm::vec4{0}, glm::vec4{pass_.size, pass_.size}));
            pass_.callbacks[plan_.calls[next_call_].callback]->draw({to_clip * to_pixel, transform.color});
            state_.reset();
            gl_.Viewport(0, 0, pass_.size.x, pass_.size.y);
            bind_tables();
        }
    }

    Executor& executor_;
    const Gl& gl_;
    const Submission& job_;
    const Pass& pass_;
    const DrawPlan& plan_;
    GpuScene& gpu_;
    FrameStats& stats_;
    GLuint slots_;
    DrawState state_;
    bool tinted_ = is_tinted(pass_, plan_);
    const Program* program_ = nullptr;
    GLuint program_slots_ = 0;
    std::uint32_t filled_slots_ = 0;  ///< A bit for each that has one of our textures.
    const QuadBuffer* bound_ = nullptr;
    std::size_t next_call_ = 0;
};

void Executor::execute(const Submission& submission, FrameStats& stats) {
    Execution execution{*this, submission, stats};
    const bool draws = !submission.plan.batches.empty() || !submission.plan.calls.empty();
    if (draws) {
        execution.upload_tables();
    }
    execution.clear();
    if (draws) {
        execution.draw();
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
