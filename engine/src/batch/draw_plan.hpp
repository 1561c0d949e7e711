#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "batchwork/color.hpp"
#include "batchwork/settings.hpp"
#include "batchwork/stats.hpp"

namespace batchwork {

/// What one draw call may hold.
struct BatchRules {
    Switches switches{};
    std::uint32_t capacity = limits::quads_per_flush;
    std::uint32_t slots = 1;              ///< Textures in a draw, the pinned ones included.
    std::vector<std::uint32_t> pinned{};  ///< Textures that every draw has. Fewer than `slots`.

    std::uint32_t free_slots() const { return slots - static_cast<std::uint32_t>(pinned.size()); }
};

/// One draw call, and the state that must be set before it.
struct Batch {
    std::uint32_t first = 0;  ///< Into `DrawPlan::rows`.
    std::uint32_t count = 0;
    std::uint32_t first_texture = 0;  ///< Into `DrawPlan::textures`.
    std::uint32_t texture_count = 0;
    std::uint32_t binds = 0;  ///< A bit for each slot whose texture is not bound yet.
    Blend blend = Blend::normal;
    bool sets_blend = false;
    Reason reason = Reason::first;
};

/// A frame as draw calls. Executing it never splits or merges them.
struct DrawPlan {
    std::span<const std::uint32_t> rows;  ///< The quads in the order drawn.
    std::vector<Batch> batches;
    std::vector<std::uint32_t> textures;
    std::uint32_t most_textures = 0;  ///< In any one batch.
    FrameCounts counts;

    std::span<const std::uint32_t> textures_of(const Batch& batch) const {
        return std::span{textures}.subspan(batch.first_texture, batch.texture_count);
    }
};

}  // namespace batchwork
