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

private:
    /// Why the open batch cannot take a quad of this material, if it cannot.
    std::optional<Reason> obstacle(const MaterialKey& key) const;
    bool holds(std::uint32_t texture) const;
    void open(const MaterialKey& key, Reason reason);
    void take_slot(std::uint32_t texture);

    const BatchRules& rules_;
    DrawPlan& plan_;
    std::array<std::uint32_t, limits::textures_per_draw> bound_{};
};

}  // namespace batchwork
