#include "gl/executor.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <utility>

#include "base/fail.hpp"
#include "base/stopwatch.hpp"
#include "base/transform.hpp"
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

/// Folding makes a tint of the additive blend.
bool is_tinted(const Frame& frame) {
    return std::ranges::any_of(frame.pieces, [&](const Piece& piece) {
        return (piece.features & feature::tints) != 0 || (piece.blends >> static_cast<unsigned>(Blend::add) & 1) != 0 ||
               frame.spaces[piece.space].color != glm::vec4{1};
    });
}

/// Hands out a plan's pieces by their quads, cutting one where a flush ends.
class PieceCursor {
public:
    explicit PieceCursor(const std::vector<Piece>& pieces) : next_{pieces.data()} {}

    /// Appends the next `count` quads to `out`, placed behind what it holds; without `out`, passes over them.
    void take(std::uint32_t count, std::vector<Piece>* out) {
        while (count > 0) {
            const std::uint32_t taken = std::min(count, next_->count - used_);
            if (out != nullptr) {
                append(taken, *out);
            }
            count -= taken;
            used_ = (used_ + taken) % next_->count;
            next_ += used_ == 0 ? 1 : 0;
        }
    }

private:
    void append(std::uint32_t count, std::vector<Piece>& out) const {
        const std::uint32_t place = out.empty() ? 0 : out.back().place + out.back().count;
        Piece& piece = out.emplace_back(*next_);
        piece.place = place;
        if (count != piece.count) {
            piece.rows = piece.rows.first(used_ + count).without(piece.rows.first(used_));
            piece.count = static_cast<std::uint16_t>(count);
        }
    }

    const Piece* next_;
    std::uint32_t used_ = 0;
};

}  // namespace

/// One plan on its way to the device.
class Executor::Pass {
public:
    Pass(Executor& executor, const Submission& submission, FrameStats& stats)
        : executor_{executor},
          gl_{executor.gl_},
          job_{submission},
          plan_{submission.plan},
          stats_{stats},
          // Few variants, so that a frame seldom waits for a compiler.
          slots_{std::min(std::bit_ceil(plan_.most_textures), submission.rules.slots)},
          state_{gl_, slots_, submission.frame.materials != nullptr} {}

    /// Before clearing, since the frame may show the target that it is drawn into.
    void upload_tables() {
        const Binding& binding = job_.layout->binding(job_.rules.switches);
        job_.textures.update(job_.layout, binding, plan_.textures, job_.targets, stats_);
        job_.textures.copy_pictures(job_.frame.pictures, binding, job_.targets);
        stats_.table_bytes += job_.copy.spaces.update(std::as_bytes(std::span{job_.frame.spaces}));
        if (job_.frame.materials) {
            if (!job_.copy.materials) {
                job_.copy.materials.emplace(gl_);
            }
            job_.copy.materials->update(*job_.frame.materials, job_.images, job_.targets, stats_);
        }
    }

    void clear() const {
        const Frame& frame = job_.frame;
        gl_.Viewport(0, 0, frame.size.x, frame.size.y);
        const glm::ivec2 end = frame.viewport.at + frame.viewport.size;
        if (job_.view.bars) {
            for (const glm::ivec4 bar : {glm::ivec4{0, 0, frame.size.x, frame.viewport.at.y},
                                         {0, end.y, frame.size},
                                         {0, 0, frame.viewport.at.x, frame.size.y},
                                         {end.x, 0, frame.size}}) {
                fill(bar, *job_.view.bars);
            }
        }
        if (const std::optional<Color> background =
                job_.inspection.paint == Paint::overdraw ? Color{0, 0, 0} : job_.view.background) {
            fill(viewport(), *background);
        }
        gl_.Disable(GL_SCISSOR_TEST);
    }

    void draw() {
        bind_tables();
        executor_.keep_buffers_.assign(job_.frame.keeps.size(), nullptr);
        for (const Keep& keep : job_.frame.keeps) {
            if (const auto ring = job_.copy.keeps.find(keep.id); ring != job_.copy.keeps.end()) {
                ring->second.last_wanted = job_.copy.frames;
            }
        }
        const std::size_t count = std::min(plan_.batches.size(), job_.inspection.draws);
        PieceCursor cursor{plan_.pieces};
        for (std::size_t next = 0, flush = 0; next < count; ++flush) {
            // A batch that does not fit behind the others waits for the next flush, whole.
            executor_.flush_.clear();
            std::size_t end = next;
            for (std::uint32_t quads = 0; end < count; ++end) {
                const Batch& batch = plan_.batches[end];
                quads += batch.keep == no_index ? batch.count : 0;
                if (quads > job_.rules.capacity) {
                    break;
                }
                cursor.take(batch.count, batch.keep == no_index ? &executor_.flush_ : nullptr);
            }
            draw_flush(flush, std::exchange(next, end), end);
        }
        call_back_before(count);
    }

private:
    /// Left, top, right and bottom.
    glm::ivec4 viewport() const { return {job_.frame.viewport.at, job_.frame.viewport.at + job_.frame.viewport.size}; }

    /// Returns whether any pixel is left.
    bool scissor(glm::ivec4 area) const {
        const int left = std::max(area.x, job_.inspection.from_x);
        gl_.Enable(GL_SCISSOR_TEST);
        gl_.Scissor(left, job_.frame.size.y - area.w, std::max(area.z - left, 0), std::max(area.w - area.y, 0));
        return area.z > left && area.w > area.y;
    }

    void fill(glm::ivec4 area, Color with) const {
        if (scissor(area)) {
            const glm::vec4 color = fractions_of(with);
            gl_.ClearColor(color.r * color.a, color.g * color.a, color.b * color.a, color.a);
            gl_.Clear(GL_COLOR_BUFFER_BIT);
        }
    }

    void bind_tables() {
        job_.textures.bind_places(unit::places);
        job_.copy.spaces.bind(unit::spaces);
        if (job_.frame.materials) {
            job_.copy.materials->bind();
        }
        if (job_.inspection.from_x > 0 || job_.frame.viewport.size != job_.frame.size) {
            scissor(viewport());
        }
    }

    QuadBuffer& load(BufferRing& ring, const Cargo& cargo) {
        Stopwatch watch;
        const auto [buffer, bytes] = ring.load(gl_, executor_.fences_, cargo, job_.frame.viewport, executor_.writes_);
        ring.last_wanted = job_.copy.frames;
        stats_.uploaded_bytes += bytes;
        stats_.cpu_ms.emit += watch.lap();
        bound_ = nullptr;
        return *buffer;
    }

    QuadBuffer& buffer_of_keep(std::uint32_t index) {
        QuadBuffer*& buffer = executor_.keep_buffers_[index];
        if (buffer == nullptr) {
            const Keep& keep = job_.frame.keeps[index];
            const auto pieces = std::span{job_.frame.kept}.subspan(keep.first_piece, keep.end_piece - keep.first_piece);
            buffer = &load(job_.copy.keeps[keep.id], {pieces, keep.first_space, job_.frame.stamp});
        }
        return *buffer;
    }

    void draw_flush(std::size_t flush, std::size_t first, std::size_t end) {
        QuadBuffer* shared = nullptr;
        if (!executor_.flush_.empty()) {
            job_.copy.flushes.resize(std::max(job_.copy.flushes.size(), flush + 1));
            shared = &load(job_.copy.flushes[flush],
                           {executor_.flush_, 0, job_.frame.stamp, !job_.rules.switches.skip_unchanged});
        }
        std::uint32_t place = 0;
        for (std::size_t index = first; index < end; ++index) {
            const Batch& batch = plan_.batches[index];
            call_back_before(index);
            const bool kept = batch.keep != no_index;
            QuadBuffer& buffer = kept ? buffer_of_keep(batch.keep) : *shared;
            set_state(index);
            if (std::exchange(bound_, &buffer) != &buffer || batch.sets_shader) {
                buffer.bind();
                gl_.Uniform1ui(program_->first_space, kept ? job_.frame.keeps[batch.keep].first_space : 0);
            }
            buffer.draw(kept ? batch.place : std::exchange(place, place + batch.count), batch.count);
        }
        if (end < plan_.batches.size()) {
            gl_.Flush();  // The device starts on these quads while the next are written.
        }
    }

    void use_program(const Batch& batch) {
        static const std::shared_ptr<const ShaderSource> plain;
        const Frame& frame = job_.frame;
        const Binding& binding = job_.layout->binding(job_.rules.switches);
        const ShaderVariant variant{binding.layered,
                                    binding.guarded,
                                    job_.inspection.paint != Paint::picture,
                                    slots_,
                                    static_cast<Features>(batch.features | (tinted_ ? feature::tints : 0)),
                                    turned_clips_ && (batch.features & feature::clips) != 0};
        // Beside the pages, a material samples three tables and textures, and a turned clip one.
        const GLuint others = (batch.shader != 0 ? 3 : 0) + (variant.turned_clips ? 1 : 0);
        if (slots_ + others > executor_.fragment_samplers_) {
            fail("with materials or turned clips this device takes at most {} textures in a draw, not {}",
                 executor_.fragment_samplers_ - others, job_.rules.slots);
        }
        program_ = &executor_.programs_.use(variant, batch.shader == 0 ? plain : frame.materials->shaders[batch.shader],
                                            stats_.shader_errors);
        gl_.Uniform2f(program_->pixel_to_clip, 2.0F / frame.size.x, -2.0F / frame.size.y);
        if (batch.shader != 0) {
            gl_.Uniform1i(program_->value_stride, static_cast<GLint>(frame.materials->stride));
        }
    }

    void set_state(std::size_t index) {
        const Batch& batch = plan_.batches[index];
        const std::span<const std::uint32_t> textures = plan_.textures_of(batch);
        const Paint paint = job_.inspection.paint;
        if (batch.sets_shader) {
            use_program(batch);
        }
        for_each_bit(batch.binds, [&](std::uint32_t slot) {
            gl_.ActiveTexture(GL_TEXTURE0 + unit::first_page + slot);
            gl_.BindTexture(GL_TEXTURE_2D_ARRAY, job_.textures.name(textures[slot]));
        });
        if (program_->slot_textures >= 0) {
            std::array<GLfloat, limits::textures_per_draw> numbers;
            std::fill(std::ranges::copy(textures, numbers.begin()).out, numbers.end(), -1.0F);
            gl_.Uniform1fv(program_->slot_textures, static_cast<GLsizei>(slots_), numbers.data());
        }
        if (batch.sets_blend) {
            set_blend(paint == Paint::overdraw ? Blend::add : batch.blend);
        }
        if (paint != Paint::picture) {
            const glm::vec4 wash = paint == Paint::overdraw
                                       ? glm::vec4{heat_of_a_layer, 1}
                                       : glm::vec4{glm::vec3{fractions_of(batch_color(index))}, batch_wash};
            gl_.Uniform4fv(program_->wash, 1, &wash.x);
        }
    }

    void set_blend(Blend blend) const {
        const auto& factors = blend_factors[static_cast<std::size_t>(blend)];
        gl_.BlendFuncSeparate(factors[0], factors[1], factors[2], factors[3]);
    }

    void call_back_before(std::size_t batch) {
        const Frame& frame = job_.frame;
        for (; next_call_ < plan_.calls.size() && plan_.calls[next_call_].before == batch; ++next_call_) {
            const Space& space = frame.spaces[plan_.calls[next_call_].space];
            const glm::mat3 to_clip{2.0F / frame.size.x, 0, 0, 0, -2.0F / frame.size.y, 0, -1, 1, 1};
            const glm::mat3 to_pixel{space.axes.x,   space.axes.y,   0, space.axes.z, space.axes.w, 0,
                                     space.origin.x, space.origin.y, 1};
            gl_.BindVertexArray(0);
            set_blend(Blend::normal);
            scissor(glm::clamp(space.clip, glm::vec4{0}, glm::vec4{frame.size, frame.size}));
            frame.callbacks[plan_.calls[next_call_].callback]->draw({to_clip * to_pixel, space.color});
            state_.reset();
            gl_.Viewport(0, 0, frame.size.x, frame.size.y);
            bind_tables();
        }
    }

    Executor& executor_;
    const Gl& gl_;
    const Submission& job_;
    const DrawPlan& plan_;
    FrameStats& stats_;
    GLuint slots_;
    DrawState state_;
    bool turned_clips_ =
        std::ranges::any_of(job_.frame.spaces, [](const Space& space) { return space.turned_clip != 0; });
    bool tinted_ = is_tinted(job_.frame);
    const Program* program_ = nullptr;
    const QuadBuffer* bound_ = nullptr;
    std::size_t next_call_ = 0;
};

void Executor::execute(const Submission& submission, FrameStats& stats) {
    Pass pass{*this, submission, stats};
    if (submission.inspection.time_gpu) {
        timer_.begin();
    }
    const bool draws = !submission.frame.pieces.empty();
    if (draws) {
        pass.upload_tables();
    }
    pass.clear();
    if (draws) {
        pass.draw();
        fences_.end_frame();
    }
    timer_.end();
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
