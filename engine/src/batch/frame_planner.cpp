#include "batch/frame_planner.hpp"

#include <algorithm>
#include <bit>

#include "batch/batcher.hpp"

namespace batchwork {
namespace {

/// Whether the frame's summary alone shows that all its quads share a material.
bool has_one_material(const Frame& frame, const TextureMap& textures, const Switches& switches) {
    std::uint32_t states = 0;
    for (std::uint32_t blend = 0; blend < look::blend_count; ++blend) {
        states |= (frame.blends >> blend & 1)
                  << static_cast<unsigned>(blend_state(static_cast<Blend>(blend), switches));
    }
    return textures.textures == 1 && std::has_single_bit(states);
}

}  // namespace

const DrawPlan& FramePlanner::plan(const Frame& frame, const TextureMap& textures, const BatchRules& rules,
                                   std::span<const PixelBox> boxes) {
    Batcher batcher{rules, plan_};
    plan_.rows = frame.rows;
    if (frame.rows.empty()) {
        return plan_;
    }
    if (has_one_material(frame, textures, rules.switches)) {
        batcher.add(material_key(frame.quads->look[frame.rows.front()], textures, rules), frame.rows.size());
        return plan_;
    }

    materials_.assign(frame, textures, rules);
    const std::span<const MaterialKey> keys = materials_.keys();
    std::span<const std::uint32_t> material_of = materials_.of_quad();
    const bool one_blend =
        std::ranges::all_of(keys, [&](const MaterialKey& key) { return key.blend == keys[0].blend; });
    if (rules.switches.reorder && !(one_blend && keys.size() <= rules.free_slots())) {
        if (boxes.empty()) {
            pixel_boxes(frame, boxes_);
            boxes = boxes_;
        }
        const std::span<const std::uint32_t> order = sorter_.sort(boxes, frame.size, materials_, rules.free_slots());
        sorted_rows_.resize(order.size());
        sorted_materials_.resize(order.size());
        for (std::size_t i = 0; i < order.size(); ++i) {
            sorted_rows_[i] = frame.rows[order[i]];
            sorted_materials_[i] = material_of[order[i]];
        }
        plan_.rows = sorted_rows_;
        material_of = sorted_materials_;
    }

    for (auto run = material_of.begin(); run != material_of.end();) {
        const auto end = keys.size() == 1
                             ? material_of.end()
                             : std::find_if(run, material_of.end(), [&](auto next) { return next != *run; });
        batcher.add(keys[*run], end - run);
        run = end;
    }
    return plan_;
}

}  // namespace batchwork
