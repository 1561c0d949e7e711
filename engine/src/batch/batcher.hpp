#pragma once

#include <array>
#include <cstdint>

#include "batch/draw_plan.hpp"
#include "batch/materials.hpp"

namespace batchwork {

/// Merges runs of quads into batches, in the order given, and counts the state that each must set.
class Batcher {
public:
    /// Empties the plan's batches and counts.
    Batcher(const BatchRules& rules, DrawPlan& plan);

    /// Appends `count` quads of one material.
    void add(const MaterialKey& key, std::uint32_t count);
    /// The next quads lie in a keep's buffer, from `place` on; with `no_index`, in the shared one.
    void draw_from(std::uint32_t keep, std::uint32_t place);
    void call(const Piece& callback);
    /// Gives each batch the simplest shader for the plan's pieces.
    void finish();

private:
    /// Why the open batch cannot take a quad of this material, if it cannot.
    std::optional<Reason> obstacle(const MaterialKey& key) const;
    bool holds(std::uint32_t texture) const;
    void open(const MaterialKey& key, Reason reason);
    void take_slot(std::uint32_t texture);

    const BatchRules& rules_;
    DrawPlan& plan_;
    std::array<std::uint32_t, limits::textures_per_draw> bound_{};
    std::uint32_t keep_ = no_index;
    std::uint32_t place_ = 0;
    bool after_callback_ = false;
};

}  // namespace batchwork
