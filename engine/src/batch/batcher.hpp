#pragma once

#include <array>
#include <cstdint>

#include "batch/draw_plan.hpp"
#include "batch/material_keys.hpp"

namespace batchwork {

/// Merges runs of quads into batches, in the order given, and counts the state that each must set.
class Batcher {
public:
    /// Empties the plan, but for its rules.
    explicit Batcher(DrawPlan& plan);

    /// Appends `count` quads of one material.
    void add(const MaterialKey& key, std::uint32_t count);
    /// Says that the next quads are those of one of the plan's retained groups, from its quad `first` on, which begins
    /// a draw. With `no_index`, they go through the shared VBO.
    void draw_from(std::uint32_t retained, std::uint32_t first);
    void call(const QuadSpan& callback);
    /// Gives each batch the simplest shader that draws its quads. The plan's spans must be complete.
    void finish(const Pass& pass);

private:
    /// Why the open batch cannot take a quad of this material, if it cannot.
    std::optional<Reason> obstacle(const MaterialKey& key) const;
    bool holds(std::uint32_t texture) const;
    void open(const MaterialKey& key, Reason reason);
    void take_slot(std::uint32_t texture);

    const BatchRules& rules_;
    DrawPlan& plan_;
    std::array<std::uint32_t, limits::textures_per_draw> bound_{};
    std::uint32_t retained_ = no_index;
    std::uint32_t next_in_group_ = 0;
    bool starts_retained_run_ = false;
    bool after_callback_ = false;
};

}  // namespace batchwork
