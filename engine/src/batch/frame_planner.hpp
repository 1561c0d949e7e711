#pragma once

#include <span>
#include <vector>

#include "batch/draw_plan.hpp"
#include "batch/materials.hpp"
#include "batch/sorter.hpp"
#include "core/frame.hpp"
#include "core/texture_map.hpp"

namespace batchwork {

/// The only source of counts: real frames and what-if frames both come through here. A plan depends on nothing but
/// the arguments; the object only keeps memory for the next one.
class FramePlanner {
public:
    /// The plan lasts until the next call, and no longer than the frame. `boxes` saves working out the frame's
    /// `pixel_boxes` again when one frame is planned many times.
    const DrawPlan& plan(const Frame& frame, const TextureMap& textures, const BatchRules& rules,
                         std::span<const PixelBox> boxes = {});

private:
    Materials materials_;
    Sorter sorter_;
    std::vector<PixelBox> boxes_;
    std::vector<std::uint32_t> sorted_rows_;
    std::vector<std::uint32_t> sorted_materials_;
    DrawPlan plan_;
};

}  // namespace batchwork
