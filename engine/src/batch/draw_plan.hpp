#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "batchwork/color.hpp"
#include "batchwork/settings.hpp"
#include "batchwork/stats.hpp"
#include "frame/frame.hpp"

namespace batchwork {

/// What one draw call may hold.
struct BatchRules {
    Switches switches{};
    std::uint32_t capacity = limits::quads_per_flush;
    std::uint32_t slots = 1;              ///< Textures in a draw, the pinned ones included.
    std::vector<std::uint32_t> pinned{};  ///< Textures that every draw has. Fewer than `slots`.

    bool mipmaps = false;  ///< They blur what is opaque, so nothing can be dropped as hidden.

    std::uint32_t free_slots() const { return slots - static_cast<std::uint32_t>(pinned.size()); }
};

/// One draw call, and the state that must be set before it.
struct Batch {
    std::uint32_t first = 0;  ///< Among the quads of `DrawPlan::pieces`.
    std::uint32_t count = 0;
    std::uint32_t keep = no_index;  ///< The frame's keep whose buffer it draws from, if not from the shared one.
    std::uint32_t place = 0;        ///< Of its first quad in that keep's buffer.
    std::uint32_t shader = 0;       ///< Into the frame's `MaterialTable`.
    std::uint32_t values = 0;
    std::uint32_t first_texture = 0;  ///< Into `DrawPlan::textures`.
    std::uint32_t texture_count = 0;
    std::uint32_t binds = 0;  ///< A bit for each slot whose texture is not bound yet.
    Blend blend = Blend::normal;
    Features features = 0;
    bool sets_blend = false;
    bool sets_shader = false;
    Reason reason = Reason::first;
};

/// A frame as draw calls. Executing it never splits or merges them.
struct DrawPlan {
    struct Call {
        std::uint32_t before;  ///< A batch, or the number of batches.
        std::uint32_t callback;
        std::uint32_t space;
    };

    std::vector<Piece> pieces;  ///< The quads in the order drawn.
    std::vector<Batch> batches;
    std::vector<Call> calls;
    std::vector<std::uint32_t> textures;
    std::uint32_t most_textures = 0;  ///< In any one batch.
    FrameCounts counts;

    std::span<const std::uint32_t> textures_of(const Batch& batch) const {
        return std::span{textures}.subspan(batch.first_texture, batch.texture_count);
    }
};

}  // namespace batchwork
