#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "batchwork/color.hpp"
#include "batchwork/settings.hpp"
#include "batchwork/stats.hpp"
#include "frame/frame.hpp"

namespace batchwork {

/// All that planning needs to know of an atlas layout.
struct TextureMap {
    std::span<const std::uint32_t> of_image;
    std::size_t textures = 0;  ///< At least the number of different textures that existing images have.
};

/// What one draw call may hold.
struct BatchRules {
    Switches switches{};
    std::uint32_t capacity = limits::quads_per_flush;
    std::uint32_t slots = 1;              ///< Textures in a draw, the pinned ones included.
    std::uint32_t material_slots = 1;     ///< Likewise in a draw with a material, which needs samplers of its own.
    std::vector<std::uint32_t> pinned{};  ///< Textures that every draw has. They always leave a slot free.
    bool rotated_clips = false;           ///< The pass has some, and they take a sampler.
    bool mipmaps = false;                 ///< They blur opaque edges, so no quad can be dropped as hidden.

    std::uint32_t slots_with(std::uint32_t shader) const { return shader != 0 ? material_slots : slots; }
    std::uint32_t free_slots() const { return slots - static_cast<std::uint32_t>(pinned.size()); }
};

/// What quads need of the shader beyond a plain sprite, a bit for each. None of them breaks a batch.
using Features = std::uint8_t;
namespace feature {
inline constexpr Features shapes = 1;  ///< Solid quads, triangles or discs.
inline constexpr Features uv_rects = 2;
inline constexpr Features materials = 4;
inline constexpr Features clips = 8;
inline constexpr Features snapping = 16;
inline constexpr Features tints = 32;  ///< Some colour is not white. It is decided for a whole pass, not for a batch.
inline constexpr Features wraps = 64;
}  // namespace feature

/// One draw call, and the state that must be set before it.
struct Batch {
    std::uint32_t first = 0;  ///< Among the quads of `DrawPlan::spans`.
    std::uint32_t count = 0;
    std::uint32_t retained = no_index;  ///< An index into `DrawPlan::retained`, unless it draws from the shared VBO.
    std::uint32_t first_in_group = 0;   ///< Where it starts among the quads of that retained group.
    std::uint32_t shader = 0;           ///< An index into the pass's `MaterialTable`.
    std::uint32_t values = 0;
    std::uint32_t first_texture = 0;  ///< An index into `DrawPlan::textures`.
    std::uint32_t texture_count = 0;
    std::uint32_t binds = 0;  ///< A bit for each slot whose texture is not bound yet.
    Blend blend = Blend::normal;
    Features features = 0;
    bool sets_blend = false;
    bool sets_shader = false;
    Reason reason = Reason::first;
};

/// A pass as draw calls. Executing it never splits or merges them.
struct DrawPlan {
    struct Call {
        std::uint32_t before;  ///< The batch that the callback runs before, or the number of batches.
        std::uint32_t callback;
        std::uint32_t transform;
    };
    /// A retained group that is drawn from its own buffer, which holds these spans of `retained_spans`.
    struct Retained {
        std::uint32_t group;  ///< An index into `Pass::retained`.
        std::uint32_t first_span;
        std::uint32_t end_span;
    };

    BatchRules rules;
    std::vector<QuadSpan> spans;  ///< The quads in the order drawn.
    std::vector<Batch> batches;
    std::vector<Call> calls;
    std::vector<Retained> retained;
    std::vector<QuadSpan> retained_spans;
    std::vector<std::uint32_t> textures;
    std::uint32_t most_textures = 0;  ///< In any one batch.
    FrameCounts counts;

    std::span<const std::uint32_t> textures_of(const Batch& batch) const {
        return std::span{textures}.subspan(batch.first_texture, batch.texture_count);
    }
};

/// Hands out the quads of some spans a number at a time, and cuts a span where that number ends within it.
class SpanCursor {
public:
    explicit SpanCursor(std::span<const QuadSpan> spans) : next_{spans.data()} {}

    /// Calls `visit` with the spans that hold the next `count` quads.
    template <class Visit>
    void take(std::uint32_t count, const Visit& visit) {
        while (count > 0) {
            const std::uint32_t taken = std::min(count, next_->count - used_);
            taken == next_->count ? visit(*next_)
                                  : visit(next_->slice(next_->first + used_, next_->first + used_ + taken));
            count -= taken;
            used_ += taken;
            if (used_ == next_->count) {
                used_ = 0;
                ++next_;
            }
        }
    }

private:
    const QuadSpan* next_;
    std::uint32_t used_ = 0;
};

}  // namespace batchwork
